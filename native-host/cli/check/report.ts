import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { allFindings, checksRun, type CheckInfo } from '../../../shared/checks/check.ts';
import { countsOf, topGoalsOf, type Counts } from '../../../shared/checks/counts.ts';
import type { Finding, Severity } from '../../../shared/checks/finding.ts';
import { isEnglish } from '../../../shared/checks/words.ts';
import { gsnView } from '../../../shared/gsn/view.ts';
import type { CatalogStamp } from '../../../shared/guidelines/lookup.ts';
import type { Catalog } from '../../../shared/guidelines/schema.ts';
import { labelFor } from '../../../shared/sacm/document.ts';
import { observationRecord, observe, pinnedPaths } from '../../../shared/sources/pins.ts';
import { openCauses } from '../../../shared/suspect/suspects.ts';
import type { LoadedCase } from '../load-case.ts';

export interface ReportedFinding {
  rule: string;
  severity: Severity;
  element_id: string;
  label: string;
  relationship_id?: string;
  requirement_id?: string;
  guideline_id?: string;
  check_id?: string;
  message: string;
  file?: string;
  line?: number;
}

/** What `check --json` prints. */
export interface Report {
  counts: Counts;
  top_goals: string[];
  findings: ReportedFinding[];
  checks_run: string[];
  catalog: CatalogStamp;
  note: string;
  warnings: string[];
}

type Found = Pick<
  Finding,
  'rule' | 'severity' | 'elementId' | 'relationshipId' | 'requirementId' | 'guidelineId' | 'checkId' | 'message'
>;

/** Its findings bear the name of what changed as their rule, such as `evidence-expired`. */
const SUSPECT_CHECK = 'suspect-evidence';

/** Evidence and citations that have changed or expired since a person took them. */
async function suspectEvidence({ snapshot, folder }: LoadedCase): Promise<Found[]> {
  const read = (path: string): Promise<Uint8Array | undefined> => readFile(join(folder, path)).catch(() => undefined);
  const observation = await observe(pinnedPaths(snapshot.document), new Date(), read);
  const causes = openCauses({ ...snapshot, records: snapshot.records.with([observationRecord(observation)]) });
  return causes.map(({ kind, element, message }) => ({ rule: kind, severity: 'problem', elementId: element, message }));
}

function reported(found: Found, { snapshot, placeOf, paths }: LoadedCase): ReportedFinding {
  const place = placeOf(found.relationshipId ?? found.elementId) ?? placeOf(found.elementId);
  return {
    rule: found.rule,
    severity: found.severity,
    element_id: found.elementId,
    label: labelFor(snapshot.document, found.elementId),
    relationship_id: found.relationshipId,
    requirement_id: found.requirementId,
    guideline_id: found.guidelineId,
    check_id: found.checkId,
    message: found.message,
    file: place?.file ?? paths[0],
    line: place?.line,
  };
}

function notChecked({ snapshot }: LoadedCase, notRun: CheckInfo[]): string[] {
  const foreign = gsnView(snapshot.document)
    .nodes.values()
    .filter((node) => !isEnglish(node)).length;
  return [
    ...(foreign > 0
      ? [`Word checks skipped ${foreign} element${foreign === 1 ? '' : 's'} whose text is not English.`]
      : []),
    ...notRun.map(({ rule }) => `${rule} did not run: the catalog does not suggest it, or lacks its word list.`),
  ];
}

export async function checkCase(loaded: LoadedCase, catalog: Catalog): Promise<Report> {
  const doc = loaded.snapshot.document;
  const { ran, notRun, note, catalog: stamp } = checksRun(catalog);
  const found = (await suspectEvidence(loaded)).concat(allFindings(doc, catalog));
  return {
    counts: countsOf(doc),
    top_goals: topGoalsOf(doc).map(({ label }) => label),
    findings: found.map((finding) => reported(finding, loaded)),
    checks_run: [...ran.map(({ rule }) => rule), SUSPECT_CHECK],
    catalog: stamp,
    note,
    warnings: [...loaded.warnings, ...notChecked(loaded, notRun)],
  };
}

/** A finding as one line, without its place. */
export const describeFinding = ({ label, message, guideline_id }: ReportedFinding): string =>
  `${label}: ${message}${guideline_id ? ` (${guideline_id})` : ''}`;
