import type { Reference } from '../../change/edit/operation.ts';
import { requireElement, type SacmDocument } from '../../model/sacm/document.ts';
import { languageOf, type Id } from '../../model/sacm/element.ts';
import { addAwayGoal, addChild, addModule, addOutline, addSibling, challenge } from './adding.ts';
import { link, moveUnder, remove, reorder, unlink } from './arranging.ts';
import { pasteBranch } from './paste-branch.ts';
import { pasteCells } from './paste-cells.ts';
import type { Plan } from './plan.ts';
import { gsnView } from '../../model/gsn/view.ts';
import { decide } from './deciding.ts';
import { addSideClaim } from './adding-cae.ts';
import type { Notation } from '../../model/gsn/cae.ts';
import { BULK_PLANNERS } from './bulk.ts';
import { languageName } from '../diff/wording.ts';
import { narrate } from './narrating.ts';

/** Changes a statement, or a term's definition, in the language shown. A translation leaves the primary text alone. */
function reword(doc: SacmDocument, id: Id, text: string, language: string | null): Plan {
  const element = requireElement(doc, id);
  const wording =
    language === null || language === languageOf(element)
      ? { new_value: text.trim() }
      : { translations: { [language]: text.trim() } };
  const operation =
    element.type === 'Term'
      ? ({ type: 'UpdateTerm', field: 'definition' } as const)
      : ({ type: 'UpdateElementText' } as const);
  return { operations: [{ ...operation, element: { id }, ...wording }] };
}

const argueConfidence = (_: SacmDocument, point: Reference): Plan => ({
  operations: [{ type: 'CreateConfidenceArgument', create_ref: '$goal', element: point }],
  select: { ref: '$goal' },
});

/** Selects what was at the top of the module, unless a module was selected. */
function inlineModule(doc: SacmDocument, id: Id): Plan {
  const node = gsnView(doc).nodes.get(id);
  return { operations: [{ type: 'InlineModule', element: { id } }], select: node && { id: node.away?.id ?? id } };
}

/** Sets the fields by which tests or field data decide what is open at an element. */
const rebind = (_: SacmDocument, id: Id, values: Readonly<Record<string, string>>): Plan => ({
  operations: Object.entries(values).map(([field, new_value]) => ({
    type: 'SetField',
    element: { id },
    field,
    new_value,
  })),
  ends: ['planned'],
});

const setLanguage = (_: SacmDocument, code: string): Plan => ({
  operations: [{ type: 'SetLanguage', field: code }],
  note:
    `The primary text is now marked as ${languageName(code)}. Nothing was translated.` +
    (/^en\b/.test(code) ? '' : ' The checks of wording know only English, and skip it.'),
});

const PLANNERS = {
  addChild,
  addSibling,
  addSideClaim,
  addAwayGoal,
  addOutline,
  addModule: (_: SacmDocument, name: string): Plan => addModule(name),
  challenge: (_: SacmDocument, id: Id, by: 'goal' | 'solution'): Plan => challenge({ id }, by),
  decide,
  argueConfidence,
  inlineModule,
  rebind,
  setNotation: (_: SacmDocument, field: Notation): Plan => ({ operations: [{ type: 'SetNotation', field }] }),
  setLanguage,
  reword,
  narrate,
  reorder,
  moveUnder,
  link,
  unlink,
  remove,
  paste: pasteBranch,
  pasteCells,
  ...BULK_PLANNERS,
};

type Planners = typeof PLANNERS;

/** What a person wants, as a planner's name and its arguments: `['moveUnder', id, from, to]`. */
export type Intent = {
  [Name in keyof Planners]: Planners[Name] extends (doc: SacmDocument, ...args: infer Args) => Plan
    ? [Name, ...Args]
    : never;
}[keyof Planners];

/** The batch that carries out an intent on this document. */
export const planIntent = (doc: SacmDocument, [name, ...args]: Intent): Plan =>
  (PLANNERS[name] as (doc: SacmDocument, ...args: unknown[]) => Plan)(doc, ...args);

/** The intents that can make a case look better than it was, and so are compared with it first. */
export const ASKED_FIRST: readonly Intent[0][] = [
  ...(Object.keys(BULK_PLANNERS) as Intent[0][]),
  'moveUnder',
  'unlink',
  'inlineModule',
  'rebind',
  'decide',
  'remove',
  'paste',
];
