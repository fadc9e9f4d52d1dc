import { openItems, type OpenItems } from '../../assurance/open-items/open-items.ts';
import { notationOf } from '../../model/gsn/cae.ts';
import { gsnView } from '../../model/gsn/view.ts';
import type { SacmDocument } from '../../model/sacm/document.ts';
import type { Id } from '../../model/sacm/element.ts';
import { inNotation } from '../../views/diagram/notation-words.ts';
import { languagesOf } from '../../model/gsn/languages.ts';
import { readingOrder } from '../../views/outline/rows.ts';
import type { MarkedSnapshot } from '../../views/reader/snapshot.ts';
import { editionSnapshot } from '../share/edition-snapshot.ts';
import type { Edition } from '../share/edition.ts';
import { remarksOf, type Remark } from '../share/remarks.ts';
import type { Anchor, StyledRun } from './blocks.ts';
import { PAGE_AREAS, pageFigures, type Figures, type PageAreas } from './figures.ts';
import { memo } from '../../memo.ts';
import type { ReportSettings } from './settings.ts';

/**
 * One of the report's own phrases, in the case's notation or as the author reworded it, with its `{blanks}` filled in.
 * What tells that something is open, lapsed or approved never goes through this.
 */
export type Say = (phrase: string, blanks?: Readonly<Record<string, string | number>>) => string;

/** What every part of a report is written from. */
export interface Matter extends Figures {
  readonly edition: Edition;
  readonly settings: ReportSettings;
  readonly areas: PageAreas;
  readonly snapshot: MarkedSnapshot;
  readonly doc: SacmDocument;
  readonly language: string;
  readonly open: OpenItems;
  readonly remarks: ReadonlyMap<Id, readonly Remark[]>;
  readonly say: Say;
  /** The phrases that have been said so far. */
  readonly said: ReadonlySet<string>;
  /** Where the argument tells of an element. */
  readonly anchorOf: (id: Id) => Anchor | undefined;
  /** An element's label, leading there. */
  readonly labelRun: (id: Id, label?: string) => StyledRun;
}

/** All that does not follow from the settings. A change of those then costs little. */
const groundwork = memo((edition: Edition) => {
  const snapshot = editionSnapshot(edition);
  const { document: doc } = snapshot;
  // Approvals and AI authorship are told once, not under each element.
  const signOffs = edition.assurance.signOffs.filter(({ lapsed }) => lapsed);
  return {
    snapshot,
    remarks: remarksOf({ ...edition, assurance: { ...edition.assurance, signOffs, aiTexts: [] } }, doc),
    places: new Map(readingOrder(doc).map((id, index) => [id, index + 1])),
    cuts: new Map<string, Figures>(),
  };
});

export function matterOf(
  edition: Edition,
  settings: ReportSettings,
  { areas = PAGE_AREAS, language: asked }: Partial<Pick<Matter, 'areas' | 'language'>> = {},
): Matter {
  const { snapshot, remarks, places, cuts } = groundwork(edition);
  const { document: doc } = snapshot;
  const [language, notation] = [asked ?? languagesOf(doc).primary, notationOf(doc)];
  const said = new Set<string>();
  const worded = new Map<string, string>();
  const say: Say = (phrase, blanks) => {
    if (!worded.has(phrase)) {
      const usual = inNotation(notation, phrase);
      said.add(usual);
      worded.set(phrase, settings.reworded(language, usual) ?? usual);
    }
    const words = worded.get(phrase) ?? phrase;
    return blanks
      ? words.replace(/\{(\w+)\}/g, (blank, name: string) => (Object.hasOwn(blanks, name) ? `${blanks[name]}` : blank))
      : words;
  };
  const nameOf = (number: number): string => say('Figure {number}', { number });
  const cut = JSON.stringify([areas, nameOf(0)]);
  const figures = cuts.get(cut) ?? pageFigures(doc, { areas, nameOf });
  cuts.set(cut, figures);
  const anchorOf = (id: Id): Anchor | undefined => (places.has(id) ? `element_${places.get(id)}` : undefined);
  return {
    ...{ edition, settings, areas, snapshot, doc, language, remarks, say, said, anchorOf, ...figures },
    open: openItems(snapshot),
    labelRun: (id, label = gsnView(doc).nodes.get(id)?.label ?? '') => ({
      text: label,
      style: 'strong',
      to: anchorOf(id),
    }),
  };
}
