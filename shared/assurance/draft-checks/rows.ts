import { stagedIn, versionOf, wholeGroups, type Group } from '../../change/draft/draft.ts';
import { acceptableGroups, concernedBy, planAcceptance, type Choice } from '../../change/draft/plan.ts';
import { appliedIn, type CaseState } from '../../change/draft/state.ts';
import { findGuideline } from '../guidelines/lookup.ts';
import type { Catalog } from '../guidelines/schema.ts';
import { attempt, Refusal } from '../../refusal.ts';
import { labelFor } from '../../model/sacm/document.ts';
import type { Id } from '../../model/sacm/element.ts';
import { findingsAt, standsAgainst } from './findings.ts';
import { linesOf, type ChangeKind, type ChangeLine } from '../../views/diff/lines.ts';
import { withMoves } from '../../views/diff/moves.ts';

// The draft as the person who decides on it sees it.

export type GroupBrief = Pick<Group, 'id' | 'title' | 'source' | 'sourceLabel' | 'state'>;

export const briefOfGroup = ({ id, title, source, sourceLabel, state }: Group): GroupBrief => ({
  id,
  title,
  source,
  sourceLabel,
  state,
});

/** Whether a choice can be accepted now. `version` names what was shown, and accepting must quote it. */
export type Verdict =
  | { readonly possible: true; readonly version: string; readonly alsoAccepts: readonly GroupBrief[] }
  | { readonly possible: false; readonly reason: string };

export interface GroupRow extends Omit<Group, 'guidelineIds'> {
  readonly needsAttention: boolean;
  readonly verdict: Verdict;
  readonly counts: Readonly<Record<ChangeLine['part'], Record<ChangeKind, number>>>;
  /** The first of `lineCount`. */
  readonly lines: readonly ChangeLine[];
  readonly lineCount: number;
  readonly place?: ChangeLine['place'];
  readonly guidelines: readonly { id: string; title?: string }[];
  readonly findings: readonly {
    key: string;
    label: string;
    message: string;
    isProblem: boolean;
    guidelineId?: string;
  }[];
  readonly findingCount: number;
}

const MOST_FINDINGS = 20;

function verdictOn(state: CaseState, group: Group): Verdict {
  const reason = state.blocked.get(group.id);
  if (reason) return { possible: false, reason };
  const plan = attempt(() => planAcceptance(state, { groups: [group.id] }));
  if (plan instanceof Refusal) return { possible: false, reason: plan.message };
  return { possible: true, version: plan.version, alsoAccepts: plan.dependencies.map(briefOfGroup) };
}

export function rowOf(state: CaseState, group: Group, catalog: Catalog, mostLines: number): GroupRow {
  const { guidelineIds, ...rest } = group;
  const isBlocked = state.blocked.has(group.id);
  const staged = stagedIn(state.draft, group.id);
  const lines = withMoves(linesOf(state, staged));
  const none = (): Record<ChangeKind, number> => ({ added: 0, changed: 0, removed: 0 });
  const counts = { element: none(), link: none(), glossary: none() };
  for (const { part, change } of lines) counts[part][change]++;
  const findings = isBlocked ? [] : findingsAt(state, staged, catalog).filter(({ preexisting }) => !preexisting);
  return {
    ...rest,
    needsAttention: isBlocked,
    verdict: verdictOn(state, group),
    counts,
    lines: lines.slice(0, mostLines),
    lineCount: lines.length,
    // A category leads only to the glossary as a whole.
    place: (lines.find(({ place, kind }) => place && kind !== 'Category') ?? lines[0])?.place,
    guidelines: guidelineIds.map((id) => ({ id, title: findGuideline(catalog, id)?.title })),
    findings: findings.slice(0, MOST_FINDINGS).map((finding) => ({
      key: finding.key,
      label: labelFor(state.working, finding.elementId),
      message: finding.message,
      isProblem: standsAgainst(finding),
      guidelineId: finding.guidelineId,
    })),
    findingCount: findings.length,
  };
}

export interface DraftSummary {
  readonly groups: number;
  readonly needAttention: number;
  /** What "Accept all" takes, and its version. */
  readonly acceptable: readonly string[];
  readonly version: string;
  /** Those of them that their author has not finished. */
  readonly unfinished: readonly GroupBrief[];
  /** The person's own edits, which a discard would take too. */
  readonly own: readonly GroupBrief[];
}

export function summaryOfDraft(state: CaseState): DraftSummary {
  const acceptable = acceptableGroups(state);
  const taken = wholeGroups(state.draft, acceptable);
  return {
    groups: state.draft.groups.length,
    needAttention: state.blocked.size,
    acceptable,
    version: versionOf(taken),
    unfinished: taken.groups.filter((group) => group.state === 'building').map(briefOfGroup),
    own: state.draft.groups.filter(({ source }) => source === 'human').map(briefOfGroup),
  };
}

export interface Preview {
  readonly version: string;
  /** Everything that accepting would do, by group, dependencies first. */
  readonly parts: readonly { group: GroupBrief; isDependency: boolean; lines: readonly ChangeLine[] }[];
}

export function previewOf(state: CaseState, choice: Choice): Preview {
  const plan = planAcceptance(state, choice);
  const parts = plan.groups.map((group) => ({
    group: briefOfGroup(group),
    isDependency: plan.dependencies.includes(group),
    lines: withMoves(linesOf(state, stagedIn(plan, group.id))),
  }));
  return { version: plan.version, parts: parts.sort((a, b) => Number(b.isDependency) - Number(a.isDependency)) };
}

/** What each group does to one element and to the links that it hangs by. */
export function contributionsTo(state: CaseState, id: Id): { group: GroupBrief; lines: ChangeLine[] }[] {
  const about = appliedIn(state).filter(({ steps }) =>
    steps.some((step) => concernedBy(step, state.working).includes(id)),
  );
  const { groups } = wholeGroups(
    state.draft,
    about.map(({ group }) => group),
  );
  return groups
    .map((group) => ({
      group: briefOfGroup(group),
      lines: withMoves(linesOf(state, stagedIn(state.draft, group.id))).filter(({ element }) => element === id),
    }))
    .filter(({ lines }) => lines.length > 0);
}
