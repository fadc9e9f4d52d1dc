import type { NodeMark, NodeMarks } from '../../views/reader/marks.ts';
import { DEFAULT_PARTS, PARTS, type Job, type OptionalPart, type Version } from '../formats/writers/writer.ts';
import { isOpenReason } from '../../model/gsn/reasons.ts';
import { requireNode } from '../../model/gsn/view.ts';
import { hashBytes } from '../../hash.ts';
import { withMoves } from '../../views/diff/moves.ts';
import { differences } from '../../views/history/difference.ts';
import { withMarks } from '../../assurance/open-items/mark-sources.ts';
import { marksByNode } from '../../assurance/open-items/marks.ts';
import { wholeOf, type CaseSnapshot } from '../../views/reader/snapshot.ts';
import { Records } from '../../model/records/records.ts';
import { caseName, documentFromElements } from '../../model/sacm/document.ts';
import type { Id } from '../../model/sacm/element.ts';
import { writeSacm } from '../../model/sacm/write.ts';
import { assuranceDigest } from '../../assurance/sign-offs/digest.ts';
import { sharedCauses, sourcesDigest, type DigestChoice } from '../../assurance/sources/digest.ts';
import { expiryOf, pinOf, watchedElements } from '../../model/citations/pins.ts';
import { shownDocument, type Edition } from './edition.ts';
import { listedElements, type ListedElement } from './listed-fields.ts';
import { withoutFolders } from './local-paths.ts';
import { partsIn } from './parts.ts';
import { shareIdsOf } from './share-ids.ts';
import { sharedFindings } from './shared-findings.ts';
import { sharedOverview } from './shared-overview.ts';
import { sharedTraces } from '../../assurance/trace/shared-traces.ts';
import { tablesOf } from '../../assurance/tables/tables.ts';
import { scopeOf } from './scope.ts';
import { resultsToKeep } from '../../assurance/open-items/kept-results.ts';
import { narrowedLike } from '../../views/variants/narrow.ts';
import { sharedNarratives } from './shared-narratives.ts';
import type { Project } from '../../assurance/narrative/targets.ts';

/** Picks from the accepted case and its records what the author chose to give a reader. */
export async function makeEdition(job: Job): Promise<Edition> {
  const { snapshot, options, baseline, since, now } = job;
  const { accepted } = snapshot;
  const parts = new Set(options.parts ?? DEFAULT_PARTS);
  const branch = options.branch === undefined ? undefined : requireNode(accepted, options.branch);
  const listing = {
    languages: options.languages ?? (options.language ? [options.language] : undefined),
    notes: parts.has('notes'),
  };
  const scope = scopeOf(accepted, branch?.id);
  const elements = listedElements(accepted, scope, listing);
  const choice = {
    citations: parts.has('citations'),
    coverage: parts.has('coverage'),
    tables: parts.has('tables'),
    includes: (id: Id) => scope.has(id),
  };
  const earlier = since && (snapshot.variant ? narrowedLike(snapshot, since.document) : since.document);
  const present = partsIn(snapshot);
  return {
    name: caseName(accepted),
    hash: await hashBytes(new TextEncoder().encode(writeSacm(wholeOf(snapshot).accepted))),
    shareIds: shareIdsOf(snapshot),
    madeAt: now,
    baseline: baseline && {
      name: baseline.name,
      at: baseline.at,
      superseded: snapshot.past === true,
      suspectsUnknown: baseline.tracking ? undefined : true,
    },
    branch: branch?.label,
    variant: snapshot.variant?.name,
    languages: listing.languages,
    leftOut: PARTS.filter((part) => present[part] > 0 && !parts.has(part)),
    elements,
    since:
      since && earlier && comparison(since, listedElements(earlier, scopeOf(earlier, branch?.id), listing), elements),
    marks: marksOf(snapshot, choice, parts, !branch),
    results: resultsToKeep(snapshot)
      .filter(({ elementId }) => scope.has(elementId))
      .map((result) => ({ ...result, why: withoutFolders(result.why) })),
    pins: watchedElements(accepted)
      .filter(({ id }) => scope.has(id))
      .map((element) => ({ element: element.id, sha256: pinOf(element)?.sha256, expires: expiryOf(element) })),
    ...sharedFindings(snapshot, shownDocument(elements), parts, !branch),
    narratives: sharedNarratives(acceptedOf(snapshot), elements, choice),
    sources: sourcesDigest(snapshot, choice),
    traces: sharedTraces(snapshot, parts.has('tables') ? tablesOf(snapshot.records) : [], branch && choice.includes),
    assurance: assuranceDigest(snapshot, choice.includes),
    overview: sharedOverview(job, choice),
  };
}

const acceptedOf = ({ accepted, records, variant }: CaseSnapshot): Project => ({
  document: accepted,
  records,
  variant: variant && { ...variant, whole: { ...variant.whole, document: variant.whole.accepted } },
});

/** The listed fields alone are compared, so that a difference cannot tell of what is left out. */
function comparison(
  { name, at }: Version,
  earlier: readonly ListedElement[],
  elements: readonly ListedElement[],
): Edition['since'] {
  const places = new Map(elements.map((element, index) => [JSON.stringify(element), index]));
  const changes = withMoves(differences(documentFromElements(earlier), shownDocument(elements)));
  return { name, at, changes, elements: earlier.map((element) => places.get(JSON.stringify(element)) ?? element) };
}

/** That a finding is open is always told. Its words are told only with their part. */
function wordsFor({ kind, text }: NodeMark, parts: ReadonlySet<OptionalPart>): string {
  if (kind === 'finding' && !parts.has('review')) return 'An AI review’s finding is open. Its words were left out.';
  if (kind === 'unanswered' && !parts.has('answers')) return 'A reader’s finding is open. Its words were left out.';
  if (kind === 'uncovered' && !parts.has('tables'))
    return 'A table that it covers is not fully argued. The table was left out.';
  if (kind === 'stale-table' && !parts.has('tables'))
    return 'A table that it rests on is missing or stale. The table was left out.';
  return withoutFolders(text);
}

function marksOf(
  snapshot: CaseSnapshot,
  choice: DigestChoice,
  parts: ReadonlySet<OptionalPart>,
  isWhole: boolean,
): NodeMarks {
  // Findings on a draft are local records, and may quote it.
  const records = Records.of(snapshot.records.stored().filter(({ place }) => place !== 'local'));
  const { elements, root } = snapshot.accepted;
  const found = [...marksByNode(withMarks({ ...snapshot, records }))].flatMap(([id, marks]) => {
    // What is wrong with an element that no reader is shown, such as a link to nothing, is open for the case.
    const elementId = choice.includes(id) ? id : isWhole && elements.has(id) ? root : undefined;
    if (elementId === undefined) return [];
    return marks
      .filter(({ kind }) => isOpenReason(kind) && kind !== 'suspect')
      .map((mark) => ({
        elementId,
        kind: mark.kind,
        text: wordsFor(mark, parts),
        unsupported: mark.unsupported,
        count: mark.count,
        owner: parts.has('answers') ? mark.owner : undefined,
      }));
  });
  const suspect = sharedCauses(snapshot, choice).map(({ element, message }) => ({
    elementId: element,
    kind: 'suspect' as const,
    text: message,
  }));
  return [...found, ...suspect];
}
