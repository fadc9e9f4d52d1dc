import { catalogStamp, guidelineOfCheck } from '../guidelines/lookup.ts';
import type { Catalog } from '../guidelines/schema.ts';
import type { Finding, FindingKind, Severity } from './finding.ts';

export interface Rule {
  readonly kind: FindingKind;
  readonly severity: Severity;
  readonly title: string;
  /** Assurance Forge's id for the requirement of GSN version 3. */
  readonly requirementId?: string;
  /** The catalog's check that the rule is a case of. */
  readonly checkId?: string;
}

const ROLE_MISUSE = 'check-element-role-misuse';

const gsn = (title: string, requirementId?: string, checkId?: string): Rule => ({
  kind: 'gsn',
  severity: 'problem',
  title,
  requirementId,
  checkId,
});
const term = (title: string): Rule => ({ kind: 'term', severity: 'advisory', title });

/** The rules that need nothing from a catalog, and so always run. */
export const RULES = {
  UnresolvedEndpoint: gsn('A link refers to nothing', 'GSN3-CORE-007'),
  ChallengeTargetUnresolved: gsn('A challenge aims at nothing', 'GSN3-DIA-003'),
  SupportedElementIsALeaf: gsn('A leaf has support', 'GSN3-CORE-015', ROLE_MISUSE),
  ContextualizedElementIsALeaf: gsn('A leaf has context', 'GSN3-CORE-015'),
  StrategyUsedAsAssertion: gsn('A strategy is stored as a claim', 'GSN3-CORE-002'),
  EvidenceSourceIsNotASolution: gsn('A claim or strategy is linked as evidence', 'GSN3-CORE-003'),
  IllegalLink: gsn('GSN does not allow the link'),
  DuplicateNotationIdentifier: gsn('Two elements of a module have one label', 'GSN3-CORE-010'),
  UndevelopedElementHasSupport: gsn('An undeveloped element has support', 'GSN3-CORE-009'),
  SupportCycle: { ...gsn('Support runs in a circle', 'GSN3-CORE-014', ROLE_MISUSE), kind: 'support_cycle' },
  AwayCitationUnresolved: gsn('An away element cites nothing'),
  AwayGoalDevelopedLocally: gsn('An away goal has support of its own'),
  IllegalModularLink: gsn('Modular GSN does not allow the link'),
  MisplacedModuleMark: gsn('A public or contract mark is out of place'),
  AwayOriginalNotPublic: { kind: 'gsn', severity: 'advisory', title: 'An away element cites what is not public' },
  AwayKindDiffers: { kind: 'gsn', severity: 'advisory', title: 'An away element is not of its original’s kind' },
  AwayGoalHasContext: { kind: 'gsn', severity: 'advisory', title: 'An away goal has context of its own' },
  InterfaceIncomplete: { kind: 'gsn', severity: 'advisory', title: 'An interface does not fit its module' },
  CardinalityImpossible: gsn('A pattern’s cardinality cannot be met'),
  ChoiceOfOne: gsn('A choice has one alternative'),
  MergeConflict: gsn('A merge conflict is not settled'),
  EmptyStrategy: { kind: 'sccg', severity: 'problem', title: 'A strategy leads to nothing', checkId: ROLE_MISUSE },
  'check-evidence-trace': {
    kind: 'sccg',
    severity: 'problem',
    title: 'A goal has no support',
    checkId: 'check-evidence-trace',
  },
  RunDidNotPass: { kind: 'evidence', severity: 'problem', title: 'A run that did not pass is offered as support' },
  DetachedBranch: { kind: 'gsn', severity: 'advisory', title: 'A branch hangs from nothing' },
  EmptyStatement: { kind: 'gsn', severity: 'advisory', title: 'An element has no text' },
  UndefinedAbbreviation: term('An abbreviation is not in the glossary'),
  UndefinedTerm: term('A term has no definition'),
  UnusedTerm: term('A term is not used'),
  UncategorisedTerm: term('A term has no category'),
  UnsourcedTerm: term('A term has no source'),
  TermContextDiffers: term('A context does not say what its term does'),
  TranslationNeedsReview: { kind: 'translation', severity: 'advisory', title: 'A translation needs review' },
} as const satisfies Record<string, Rule>;

export type RuleName = keyof typeof RULES;

/** What a rule found. `about` tells apart the faults that one rule finds at one element. */
export type Fault = Pick<Finding, 'elementId' | 'relationshipId' | 'cycle' | 'message' | 'marks' | 'fix'> & {
  readonly rule: RuleName;
  readonly about?: string;
};

export function toFinding({ about = '', ...fault }: Fault, catalog: Catalog): Finding {
  const { kind, severity, requirementId, checkId }: Rule = RULES[fault.rule];
  const guideline = checkId === undefined ? undefined : guidelineOfCheck(catalog, checkId);
  return {
    ...fault,
    key: `${fault.rule} ${fault.elementId} ${about}`.trim(),
    kind,
    severity,
    requirementId,
    ...(guideline && { checkId, guidelineId: guideline.id, catalog: catalogStamp(catalog) }),
  };
}
