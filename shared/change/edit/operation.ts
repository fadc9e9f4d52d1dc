import type { TagValue } from '../../model/sacm/tag-value.ts';

/** An element that exists, by id or label, or one that an earlier operation of the batch makes, by its `create_ref`. */
export type Reference = { readonly id: string } | { readonly ref: string };

export type OperationKey =
  'create_ref' | 'element' | 'source' | 'target' | 'field' | 'old_value' | 'new_value' | 'text' | 'translations';

/** A key with `*` is required. */
type Signature = Partial<Record<OperationKey | `${OperationKey}*`, string>>;

const NEW_NODE = {
  'create_ref*': 'a name for it within the batch',
  text: 'its statement',
  new_value: 'its short name',
  translations: 'the statement in other languages',
  target: 'the module to make it in',
} as const;
const ELEMENT = { 'element*': 'the element' } as const;
const LINK = { 'source*': 'the child', 'target*': 'the parent' } as const;
const VALUE = {
  new_value: 'the new value; empty clears it',
  old_value: 'the value that you expect it to have',
} as const;
const TEXT = { ...VALUE, translations: 'the text in other languages; empty removes one' } as const;
const ROW = { ...ELEMENT, 'source*': 'the table', 'text*': "the row's id" } as const;
const COVER = { 'element*': 'the strategy', 'source*': ROW['source*'] } as const;
const BULK = {
  element: 'the head of a branch; left out, the whole case',
  text: 'the ids of elements whose texts are to stay as they are',
} as const;
const ON_LINK = { source: 'with `element` as the parent, the child of the link that is meant' } as const;

/** The operations that people, agents and reviews may state, with what each key holds. */
export const OPEN_OPERATIONS = {
  AddOutline: {
    'text*':
      'an element a line, indented under its parent; a goal unless it starts with Strategy:, Solution:, Context:, Assumption: or Justification:',
    target: 'the parent or module; left out, a new top goal',
    create_ref: 'a name for its first line; with "$a", line 3 is "$a.3"',
  },
  ApplyPattern: {
    'source*': 'the pattern, which list_patterns gives',
    target: 'the goal or strategy to start from; left out, a new top goal',
    text: 'its roles, lists and choices, as JSON',
    create_ref: 'a name for its top, if that is new',
  },
  CreateClaim: NEW_NODE,
  CreateStrategy: NEW_NODE,
  CreateSolution: NEW_NODE,
  CreateContext: NEW_NODE,
  CreateAssumption: NEW_NODE,
  CreateJustification: NEW_NODE,
  CreateCounterClaim: NEW_NODE,
  CreateCounterSolution: NEW_NODE,
  UpdateElementText: { ...ELEMENT, ...TEXT, field: 'content, description or name' },
  UpdateElementName: { ...ELEMENT, ...TEXT },
  SetLabel: { ...ELEMENT, new_value: 'the label; left out, the next free one' },
  Renumber: { 'field*': 'flat or hierarchical', ...BULK },
  ReplaceText: {
    'old_value*': 'the words to find',
    new_value: 'what replaces them',
    field: 'any of: case (match it), words (whole ones only)',
    ...BULK,
  },
  ChangeKind: {
    ...ELEMENT,
    'new_value*':
      'goal, strategy, solution, context, assumption or justification; of a challenge: claim, inference or evidence',
  },
  SetNotation: { 'field*': 'gsn or cae' },
  DefineField: {
    'text*': "the name of a field of the project's own, which SetField then sets",
    new_value: 'its choices, with commas between; left out, any text',
    field: 'any of: boxes (show it there), private (not for readers), variants (its choices are those); or remove',
  },
  SetUndeveloped: ELEMENT,
  ClearUndeveloped: ELEMENT,
  SetUninstantiated: ELEMENT,
  ClearUninstantiated: ELEMENT,
  MarkLink: {
    ...LINK,
    'field*': 'optional, multiplicity, choice or none',
    new_value: 'the cardinality, such as 1..*',
    text: 'the name of the choice, where the parent has several',
  },
  SetDefeated: { ...ELEMENT, ...ON_LINK },
  ClearDefeated: { ...ELEMENT, ...ON_LINK },
  AddSupportedBy: LINK,
  AddInContextOf: LINK,
  RemoveSupportedBy: LINK,
  RemoveInContextOf: LINK,
  MoveUnder: {
    'source*': 'the child',
    'target*': 'its new parent or module',
    element: 'the parent to leave, if it has several',
  },
  ReorderChild: { ...LINK, 'new_value*': 'its place among its siblings, counted from 1' },
  RemoveElement: ELEMENT,
  AddChallenge: {
    'source*': 'the counter-claim or counter-solution',
    'target*': 'the element, relationship or challenge that it challenges',
    element: 'with `target` as the parent, the child of the link that is challenged',
    field: 'its kind, where the target leaves a choice: claim, inference or evidence',
  },
  RemoveChallenge: { 'source*': 'the challenger', 'target*': 'what it challenges' },
  CreateClaimPoint: {
    'create_ref*': NEW_NODE['create_ref*'],
    'element*': 'the solution, context or relationship that carries it',
    ...ON_LINK,
    text: 'its inline text',
    new_value: 'its name',
  },
  UpdateClaimPoint: { 'element*': 'the claim point', 'field*': 'name, text or confidence_goal', ...VALUE },
  CreateConfidenceArgument: {
    'create_ref*': 'a name for its top goal within the batch',
    'element*': 'the claim point',
    text: "the top goal's statement",
    translations: NEW_NODE.translations,
  },
  RemoveClaimPoint: { 'element*': 'the claim point' },
  CreateModule: { 'create_ref*': NEW_NODE['create_ref*'], 'text*': 'its name' },
  CreateAwayGoal: {
    'create_ref*': NEW_NODE['create_ref*'],
    'source*': 'the goal in another module',
    'target*': 'the goal or strategy that it supports',
  },
  CreateAwayElement: {
    'create_ref*': NEW_NODE['create_ref*'],
    'source*': 'the original in another module; or a module or contract, to refer to as a whole',
    'target*': 'its parent, or an interface that is to list it',
    text: 'the path of the project file that holds the original, if not this one',
    field: 'context, for a goal or module that is context',
  },
  UpdateAwayElement: {
    'element*': 'an away element that is to repeat what its original in another file now says',
    text: 'the path of that file, if it has changed',
  },
  ExtractModule: {
    'element*': 'the goal that is to head it',
    'text*': 'its name',
    create_ref: NEW_NODE['create_ref*'],
  },
  InlineModule: { 'element*': 'the module to put back, or the away goal that it is to replace' },
  SetModuleMark: { ...ELEMENT, 'field*': 'public or by_contract', new_value: 'true, or false to clear it' },
  SupportByContract: {
    'element*': 'the goal that needs support',
    source: 'the goal of another module that gives it',
    target: 'the contract',
    text: 'the name of a new contract',
    create_ref: 'a name for the away goal at the top of the contract',
  },
  CreateInterface: { 'create_ref*': NEW_NODE['create_ref*'], 'element*': 'the module', 'text*': 'its name' },
  SetField: { ...ELEMENT, 'field*': 'the field', ...VALUE, translations: 'a narrative in other languages' },
  SetEvidenceLocation: { 'element*': 'the solution', ...VALUE },
  SetEvidenceAttribute: { 'element*': 'the solution', 'field*': 'the attribute', ...VALUE },
  SetCseAttribute: { 'element*': 'the AssertedEvidence', 'field*': 'the attribute', ...ON_LINK, ...VALUE },
  AddCitation: { ...ELEMENT, 'source*': 'the attached source', 'text*': 'the exact quote' },
  RemoveCitation: { ...ELEMENT, 'text*': 'the whole quote' },
  SetExpiry: { 'element*': 'the solution', ...VALUE, new_value: 'the last day on which it holds, as YYYY-MM-DD' },
  LinkRow: ROW,
  UnlinkRow: ROW,
  CoverTable: {
    ...COVER,
    field: 'a column to filter by',
    new_value: 'its values that count, with a vertical bar between',
  },
  UncoverTable: COVER,
  CreateTerm: {
    'create_ref*': NEW_NODE['create_ref*'],
    'text*': 'the term, exactly as the argument writes it',
    'new_value*': 'its definition',
    translations: 'the definition in other languages',
  },
  UpdateTerm: {
    'element*': 'the term',
    'field*': 'value, definition, name, category, external_reference or origin',
    ...TEXT,
  },
  RemoveTerm: { 'element*': 'the term' },
  CreateCategory: {
    'create_ref*': NEW_NODE['create_ref*'],
    'text*': 'its name',
    new_value: 'its description',
    translations: 'its name in other languages',
  },
  UpdateCategory: { 'element*': 'the category', 'field*': 'name or description', ...TEXT },
  RemoveCategory: { 'element*': 'the category' },
  DropReference: { ...ELEMENT, 'field*': 'the SACM attribute', 'old_value*': 'the id to drop from it' },
  MoveStrategyToReasoning: { 'element*': 'a strategy that the file has as an end of an inference' },
} as const satisfies Record<string, Signature>;

/** The operations that only the app states, for a person. */
const APP_OPERATIONS = {
  SetTag: { ...ELEMENT, 'field*': 'the key', ...VALUE },
  SetLanguage: { 'field*': 'the language that the primary text is in' },
  AddTermContext: { 'create_ref*': NEW_NODE['create_ref*'], 'source*': 'the term', 'target*': 'the goal or strategy' },
  ConfirmTranslation: { ...ELEMENT, 'field*': 'the language' },
  DecideChallenge: {
    'element*': 'the counter relationship',
    'field*': 'open, answered, upheld or residual',
    new_value: 'who decides',
    text: 'their reason',
    old_value: 'the digest of the wording that they read',
  },
  PasteValues: { ...ELEMENT, 'text*': 'the fields of a copied element and of its evidence records, as JSON' },
  Graft: { 'target*': 'the goal or strategy that it supports', 'text*': 'a whole case, as SACM' },
} as const satisfies Record<string, Signature>;

export const OPERATIONS = { ...OPEN_OPERATIONS, ...APP_OPERATIONS };

export type OperationType = keyof typeof OPERATIONS;

/** What someone wants changed. A batch of these compiles to steps. */
export interface Operation {
  readonly type: OperationType;
  readonly create_ref?: string;
  readonly element?: Reference;
  readonly source?: Reference;
  readonly target?: Reference;
  readonly field?: string;
  readonly old_value?: string;
  readonly new_value?: string;
  readonly text?: string;
  readonly translations?: Readonly<Record<string, string>>;
}

export const setTag = (element: Reference, { key, value }: TagValue): Operation => ({
  type: 'SetTag',
  element,
  field: key,
  new_value: value,
});
