import type { Operation, Reference } from '../../change/edit/operation.ts';
import type { CopiedValues } from '../../change/edit/operations/evidence.ts';
import type { GsnLink } from '../../model/gsn/node.ts';
import { gsnView } from '../../model/gsn/view.ts';
import { Refusal } from '../../refusal.ts';
import type { SacmDocument } from '../../model/sacm/document.ts';
import { languagesOf } from '../../model/gsn/languages.ts';
import type { Id } from '../../model/sacm/element.ts';
import { attach, CREATE, createCounter, linkOperation, type Destination } from '../../change/edit/attaching.ts';
import { destinationOf, type Plan } from './plan.ts';
import { citesFile } from '../../model/gsn/modular.ts';
import { replaceReferences } from '../../files/markdown-references.ts';
import { isNarrative } from '../../model/gsn/narrative.ts';
import { isChallenger, originOf, type Clip, type Copied } from './clip.ts';

/** Builds the batch that pastes a clip, and lists what a batch has no way to say. */
class Pasting {
  readonly operations: Operation[] = [];
  readonly leftOut: string[] = [];
  private readonly citing = new Set<Id>();
  private readonly refs: Map<Id, { ref: string }>;

  constructor(
    private readonly doc: SacmDocument,
    private readonly nodes: Copied[],
    private readonly destination: Destination,
    private readonly isAtHome: boolean,
  ) {
    this.refs = new Map(nodes.map(({ id }, index) => [id, { ref: `$copy${index}` }]));
    for (const node of nodes) this.create(node);
    // SACM can put a strategy under a second goal only once it has a sub-goal.
    for (const node of nodes)
      for (const link of this.otherLinks(node))
        this.operations.push(linkOperation(node.kind, this.ref(node.id), this.ref(link.parent)));
    for (const node of nodes) {
      this.keepOrder(node);
      this.describe(node);
      this.assess(node);
    }
  }

  ref(id: Id): { ref: string } {
    return this.refs.get(id) as { ref: string };
  }

  private otherLinks(node: Copied): GsnLink[] {
    return node.parents.filter(({ parent }) => this.refs.has(parent) && parent !== node.reachedFrom);
  }

  private create(node: Copied): void {
    const { destination } = this;
    const self = this.ref(node.id);
    const home = destination.parent ? { id: destination.parent.module } : destination.module;
    const parent: Reference | undefined =
      node.reachedFrom === undefined ? destination.parent && { id: destination.parent.id } : this.ref(node.reachedFrom);
    const cited = gsnView(this.doc).nodes.get(node.away?.id ?? '');
    const canCite = cited && !cited.headsContract && !node.headsContract && !isChallenger(node);
    if (canCite && parent && home && 'id' in home && cited.module !== home.id) {
      const source = { id: node.isReference ? cited.module : cited.id };
      const field = node.kind === 'context' ? 'context' : undefined;
      this.operations.push({ type: 'CreateAwayElement', create_ref: self.ref, source, target: parent, field });
      this.citing.add(node.id);
      return;
    }
    if (node.contracts?.length) this.leftOut.push(`the contract that supports ${node.label}`);
    if (node.away && !citesFile(node)) this.leftOut.push(`the citation that ${node.label} makes`);
    const isTop = node.reachedFrom === undefined;
    const challenges =
      isChallenger(node) || (isTop && node.challenges.some(({ anchor }) => anchor === destination.parent?.id));
    if (challenges && !parent)
      throw new Refusal(`${node.label} is a challenge. Select what its copy challenges first.`);
    const { lang, ...wording } = this.wording(node);
    const type = challenges ? createCounter(node.kind) : CREATE[node.kind];
    this.operations.push({
      type,
      create_ref: self.ref,
      target: home,
      ...wording,
    });
    if (lang !== undefined) this.pasteValues(self, { own: { lang: lang === 'en' ? '' : lang }, records: [] });
    // Its block decides what can go under it.
    if (node.block)
      this.operations.push({ type: 'SetField', element: self, field: 'cae_block', new_value: node.block });
    if (isTop && challenges) this.operations.push({ type: 'AddChallenge', source: self, target: parent });
    else if (isTop) this.operations.push(...attach(destination, node.kind, self));
    else if (parent && !challenges) this.operations.push(linkOperation(node.kind, self, parent));
  }

  /** New text is in the language of the case. An element that has no text in it keeps its own language, as `lang`. */
  private wording(node: Copied): Pick<Operation, 'text' | 'translations'> & { lang?: string } {
    const { statement, language, translations } = node;
    const primary = languagesOf(this.doc).primary;
    const { [primary]: inPrimary, ...others } = { ...translations, [language]: statement };
    const [text, rest] = inPrimary === undefined ? [statement, translations] : [inPrimary, others];
    const lang = inPrimary === undefined ? language : undefined;
    return text && Object.keys(rest).length > 0 ? { text, translations: rest, lang } : { text, lang };
  }

  /** A reference within the branch goes to the copy. In another case, the same id may be another element's. */
  private followed(markdown = ''): string {
    return replaceReferences(markdown, (id) => ({
      id: this.refs.get(id)?.ref ?? (this.isAtHome ? id : `${id}-elsewhere`),
    }));
  }

  private pasteValues(element: Reference, { own, records }: CopiedValues): void {
    const fields = Object.entries(own).map(([field, text]) => [field, isNarrative(field) ? this.followed(text) : text]);
    const values = { own: Object.fromEntries(fields), records };
    if (Object.keys(values.own).length + values.records.length > 0)
      this.operations.push({ type: 'PasteValues', element, text: JSON.stringify(values) });
  }

  private keepOrder(node: Copied): void {
    for (const links of [node.supportedBy, node.inContextOf]) {
      if (links.every(({ child }) => this.nodes.find(({ id }) => id === child)?.reachedFrom === node.id)) continue;
      links.forEach(({ child }, index) =>
        this.operations.push({
          type: 'ReorderChild',
          source: this.ref(child),
          target: this.ref(node.id),
          new_value: String(index + 1),
        }),
      );
    }
  }

  private describe(node: Copied): void {
    const element = this.ref(node.id);
    if (node.undeveloped) this.operations.push({ type: 'SetUndeveloped', element });
    if (node.uninstantiated) this.operations.push({ type: 'SetUninstantiated', element });
    if (node.defeated) this.operations.push({ type: 'SetDefeated', element });
    this.pasteValues(element, this.citing.has(node.id) ? node.values : (node.allValues ?? node.values));
  }

  private assess(node: Copied): void {
    const links = [...node.supportedBy, ...node.inContextOf];
    const self = this.ref(node.id);
    const childOn = (relationship: Id): Reference | undefined =>
      this.refs.get(links.find((link) => link.relationship === relationship)?.child ?? '');
    for (const link of links)
      if (link.defeated) this.operations.push({ type: 'SetDefeated', element: self, source: this.ref(link.child) });
    for (const { challenger, target, on, defeated, kind } of node.challengedBy) {
      const element = on === 'link' ? childOn(target) : undefined;
      const field = on === 'element' || element ? kind : undefined;
      this.operations.push({ type: 'AddChallenge', source: this.ref(challenger), target: self, element, field });
      if (on !== 'element' && !element)
        this.leftOut.push(`the aim of a challenge at a link of ${node.label} (its copy challenges the element)`);
      if (defeated) this.leftOut.push(`the defeat of a challenge to ${node.label}`);
    }
    for (const { id, target, text, name, claim, resolution } of node.claimPoints) {
      const source = target === node.id ? undefined : childOn(target);
      const point = { ref: `$point${this.operations.length}` };
      if (target !== node.id && !source) this.leftOut.push(id);
      else {
        this.operations.push({
          type: 'CreateClaimPoint',
          create_ref: point.ref,
          element: self,
          source,
          text,
          new_value: name,
        });
        if (resolution !== 'topGoalReference') continue;
        if (gsnView(this.doc).nodes.has(claim ?? ''))
          this.operations.push({
            type: 'UpdateClaimPoint',
            element: point,
            field: 'confidence_goal',
            new_value: claim,
          });
        else this.leftOut.push(`the confidence argument of ${id}`);
      }
    }
  }
}

/** New elements with new labels. Comments and findings stay with the originals. */
export function pasteBranch(doc: SacmDocument, under: Id | null, { nodes, origin }: Clip): Plan {
  const destination = destinationOf(doc, under);
  const pasting = new Pasting(doc, nodes, destination, origin === originOf(doc));
  return {
    operations: pasting.operations,
    select: nodes[0] && pasting.ref(nodes[0].id),
    selectUnder: destination.parent?.id,
    caveats: pasting.leftOut.map((what) => `The copy will be without ${what}.`),
    copies: nodes.map(({ id }) => [id, pasting.ref(id).ref]),
  };
}
