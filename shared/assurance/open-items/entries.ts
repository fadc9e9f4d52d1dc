import { memo } from '../../memo.ts';
import { anchorOf } from '../../model/gsn/links.ts';
import { OPEN_REASONS, type OpenReason } from '../../model/gsn/reasons.ts';
import { labelFor, type SacmDocument } from '../../model/sacm/document.ts';
import { isRelationship, type Id } from '../../model/sacm/element.ts';
import { shortened } from '../../views/outline/brief.ts';
import { wholeOf, type CaseSnapshot } from '../../views/reader/snapshot.ts';
import { advisoriesOf } from '../checks/advisories.ts';
import type { Finding } from '../checks/finding.ts';
import { catalogOrBuiltIn, reasonBesides } from '../checks/marks.ts';
import { problemsOf } from '../checks/problems.ts';
import { byGravity, commentsIn, threadRecordsOf, type StandingThread } from '../comments/threads.ts';
import { findingText } from '../review/marks.ts';
import { byReliability } from '../review/rank.ts';
import type { FindingStanding } from '../review/standing.ts';
import { standings } from '../review/standings.ts';
import { openCauses, type OpenCause } from '../suspect/suspects.ts';
import { openItems, type OpenItem } from './open-items.ts';
import { unansweredMark } from './record-marks.ts';

/** Only what is on the first shelf is open. */
export type Shelf = 'open' | 'advice' | 'comments' | 'closed';

export type EntryKind = OpenReason | 'advice' | 'comment';

/** A line of the list, with the thing that a person can act on, if there is one. */
export interface Entry extends Pick<OpenItem, 'elementId' | 'why' | 'count' | 'owner'> {
  /** Unique in a case, and the same from one edit to the next. */
  readonly key: string;
  readonly kind: EntryKind;
  readonly label?: string;
  readonly check?: Finding;
  readonly finding?: FindingStanding;
  readonly thread?: StandingThread;
  readonly cause?: OpenCause;
}

function drawnAt(doc: SacmDocument, id: Id): Id {
  const element = doc.elements.get(id);
  return (element && isRelationship(element) && anchorOf(doc, element)) || id;
}

const checkEntry = memo((check: Finding): Entry => ({
  key: `check ${check.key}`,
  kind: check.severity === 'problem' ? 'problem' : 'advice',
  elementId: check.elementId,
  why: check.message,
  check,
}));

function checksOf({ document: doc, records }: CaseSnapshot): Finding[] {
  const catalog = catalogOrBuiltIn(records);
  return problemsOf(doc, catalog).concat(advisoriesOf(doc, catalog));
}

/** The best founded first. */
function findingEntries(whole: CaseSnapshot): Entry[] {
  return standings(whole)
    .flatMap(([elementId, { findings }]) => findings.map((finding) => ({ elementId, finding })))
    .sort((a, b) => byReliability(a.finding.finding, b.finding.finding))
    .map((found) => ({
      ...found,
      key: `finding ${found.elementId} ${found.finding.id}`,
      kind: 'finding',
      why: findingText(found.finding, whole.document !== whole.accepted),
    }));
}

const causeEntries = (whole: CaseSnapshot): Entry[] =>
  openCauses(whole).map((cause) => ({
    key: `cause ${cause.id}`,
    kind: 'suspect',
    elementId: cause.element,
    why: cause.message,
    cause,
  }));

/** The gravest first. */
const threadEntries = (snapshot: CaseSnapshot): Entry[] =>
  threadRecordsOf(snapshot)
    .sort(byGravity)
    .map((thread) => {
      const key = `thread ${thread.id}`;
      if (thread.finding) {
        const { elementId, text } = unansweredMark(snapshot, thread);
        return { key, kind: 'unanswered', elementId, why: text, thread };
      }
      const [first] = commentsIn(snapshot, thread.id);
      const { document: doc } = snapshot;
      const label = doc.elements.has(thread.elementId) ? labelFor(doc, thread.elementId) : thread.elementLabel;
      const why = first ? shortened(`${first.author}: ${first.text}`) : 'Its words are not at hand.';
      return { key, kind: 'comment', elementId: thread.elementId, label, why, thread };
    });

const isClosed = ({ finding, thread }: Entry): boolean => ((finding ?? thread)?.status ?? 'open') !== 'open';

interface Shelved {
  readonly shelves: Record<Shelf, readonly Entry[]>;
  /** The advice grows with the case, so it is counted here and listed only when its shelf is read. */
  readonly adviceCount: number;
}

/**
 * The open shelf is `openItems`, item for item, each with the check, finding, thread or cause that it came from.
 * Whatever of those is not counted there, as in a counter-argument or another variant, is shelved with the advice.
 */
export const shelvesOf = memo((snapshot: CaseSnapshot): Shelved => {
  const { document: doc } = snapshot;
  const whole = wholeOf(snapshot);
  const { items } = openItems(snapshot);
  const recorded = [...findingEntries(whole), ...causeEntries(whole), ...threadEntries(snapshot)];
  const checks = checksOf(snapshot);
  const unsettled = recorded.filter((entry) => !isClosed(entry) && entry.kind !== 'comment');
  const waiting = (found: Finding[]): Entry[] => found.map((check) => checkEntry(check)).concat(unsettled);
  const places = new Set(items.map(({ elementId }) => elementId));
  const sources = new Map<string, Entry[]>();
  const file = (entry: Entry, said: string): void => {
    const key = `${drawnAt(doc, entry.elementId)} ${said}`;
    if (!sources.get(key)?.push(entry)) sources.set(key, [entry]);
  };
  // Most advice is about elements where nothing is open.
  for (const entry of waiting(
    checks.filter(({ severity, elementId }) => severity === 'problem' || places.has(elementId)),
  )) {
    file(entry, entry.why);
    const reason = entry.check && reasonBesides(entry.check);
    if (reason) file(entry, reason);
  }
  const counted = new Set<Entry>();
  const take = (key: string): Entry | undefined =>
    sources.get(key)?.find((entry) => !counted.has(entry) && counted.add(entry));
  const taken = items
    .map(({ elementId, why }) => take(`${elementId} ${why}`))
    .map((source, place) => source ?? take(`${items[place]?.elementId} ${items[place]?.reason}`));
  const repeats = new Map<string, number>();
  const open = items.map(({ reason, ...item }, place): Entry => {
    const said = `${reason} ${item.elementId} ${item.why}`;
    repeats.set(said, (repeats.get(said) ?? 0) + 1);
    return { key: `${said} ${repeats.get(said)}`, ...taken[place], ...item, kind: reason };
  });
  const ranks = new Map(
    recorded.flatMap(({ key, finding, thread }, place) => ((finding ?? thread) ? [[key, place]] : [])),
  );
  const gravity = ({ kind }: Entry): number => OPEN_REASONS.indexOf(kind as OpenReason);
  let advice: Entry[] | undefined;
  const shelves = {
    open: open.sort((a, b) => gravity(a) - gravity(b) || (ranks.get(a.key) ?? 0) - (ranks.get(b.key) ?? 0)),
    get advice() {
      return (advice ??= waiting(checks).filter((entry) => !counted.has(entry)));
    },
    comments: recorded.filter((entry) => entry.kind === 'comment' && !isClosed(entry)),
    closed: recorded.filter(isClosed),
  };
  return { shelves, adviceCount: checks.length + unsettled.length - counted.size };
});
