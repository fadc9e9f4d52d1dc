import { referrersOf, type Model } from '../sacm/document.ts';
import {
  isCounter,
  isRelationship,
  labelOf,
  languageOf,
  refsOf,
  withPrefix,
  type Id,
  type SacmElement,
} from '../sacm/element.ts';
import { TAG } from '../sacm/tags.ts';
import { carriesClaimPoints, claimPointsOn } from './claim-points.ts';
import { anchorOf, challengesOf, isDefeated, isNode, linksAt } from './links.ts';
import type { GsnChallenge, GsnLink, GsnNode, NodeKind } from './node.ts';

const TAGGED_KINDS = new Map<string | undefined, NodeKind>([
  ['Solution', 'solution'],
  ['Context', 'context'],
]);

/** SACM does not say which shape an element has. That follows from its declaration and from how it is used. */
function kindOf({ id, type, fields }: SacmElement, referrers: readonly SacmElement[]): NodeKind {
  if (fields[TAG.role] === 'Unclear') return 'unclear';
  if (type === 'ArgumentReasoning') return 'strategy';
  const uses = referrers.filter((use) => refsOf(use, 'source').includes(id));
  const asContext = uses.some((use) => use.type === 'AssertedContext' && !isCounter(use));
  const asSupport = uses.some((use) => use.type === 'AssertedEvidence' || use.type === 'AssertedInference');
  if (type === 'ArtifactReference') {
    if (asContext && asSupport) return 'unclear';
    return asContext ? 'context' : asSupport ? 'solution' : (TAGGED_KINDS.get(fields[TAG.role]) ?? 'unclear');
  }
  const declaration = fields['attr:assertionDeclaration'];
  if (declaration === 'assumed') return 'assumption';
  if (declaration === 'axiomatic' || fields[TAG.justificationRole] === 'Justification') return 'justification';
  return !asSupport && (asContext || fields[TAG.role] === 'Context') ? 'context' : 'goal';
}

/** The element at the end of a chain of citations. */
function citedBy(model: Model, element: SacmElement): SacmElement {
  const seen = new Set<Id>();
  let current = element;
  while (!seen.has(current.id)) {
    seen.add(current.id);
    current = model.elements.get(refsOf(current, 'citedElement')[0] ?? '') ?? current;
  }
  return current;
}

function distinct(links: GsnLink[]): GsnLink[] {
  const sameEnds = (a: GsnLink, b: GsnLink): boolean => a.child === b.child && a.parent === b.parent;
  if (links.length < 16 && links.every((link, index) => links.findIndex((other) => sameEnds(link, other)) === index))
    return links;
  const first = new Map<string, GsnLink>();
  for (const link of links) {
    const key = `${link.kind} ${link.parent} ${link.child}`;
    // A link that two relationships give stands while either does.
    if (first.get(key)?.defeated ?? true) first.set(key, link);
  }
  return [...first.values()];
}

function ordered(links: GsnLink[], order: string | undefined): GsnLink[] {
  if (!order) return links;
  const places = new Map(order.split(' ').map((id, place) => [id, place]));
  const placeOf = (link: GsnLink): number => places.get(link.child) ?? places.size;
  return links.sort((a, b) => placeOf(a) - placeOf(b));
}

/** The GSN node for an element, from its neighbours alone; nothing if it is not drawn. */
export function deriveNode(model: Model, id: Id): GsnNode | undefined {
  const element = model.elements.get(id);
  if (!element || !isNode(model, id)) return undefined;
  const { fields } = element;
  const referrers = referrersOf(model, id);
  const anchored = referrers.filter((referrer) => isRelationship(referrer) && anchorOf(model, referrer) === id);
  const carriers = new Set([element, ...referrers]);
  for (const relationship of anchored)
    if (model.referrers.get(relationship.id))
      for (const aimed of referrersOf(model, relationship.id)) carriers.add(aimed);

  const found: GsnLink[] = [];
  const challenges: GsnChallenge[] = [];
  for (const carrier of carriers) {
    if (isCounter(carrier)) challenges.push(...challengesOf(model, carrier));
    else for (const link of linksAt(model, carrier, id)) found.push(link);
  }
  const links = distinct(found);
  const below = ordered(
    links.filter((link) => link.parent === id),
    fields[TAG.childOrder],
  );

  const citation = element.refs.citedElement?.[0];
  const cited = citation === undefined ? element : citedBy(model, element);
  const worded = cited.fields.text || !fields.text ? cited : element;
  return {
    id,
    label: labelOf(element),
    kind: kindOf(element, referrers),
    rank: element.rank,
    module: element.owner ?? id,
    name: fields.name ?? '',
    statement: worded.fields.text ?? worded.fields.name ?? '',
    language: languageOf(worded),
    translations: withPrefix(worded, worded.fields.text ? 'text:' : 'name:'),
    undeveloped: fields['attr:assertionDeclaration'] === 'needsSupport' || fields[TAG.undeveloped] === 'true',
    uninstantiated: fields['attr:isAbstract'] === 'true',
    defeated: isDefeated(element),
    away:
      citation === undefined ? undefined : { id: citation, module: model.elements.get(citation)?.owner ?? undefined },
    supportedBy: below.filter((link) => link.kind === 'supportedBy'),
    inContextOf: below.filter((link) => link.kind === 'inContextOf'),
    parents: links.filter((link) => link.child === id),
    challengedBy: challenges.filter((challenge) => challenge.anchor === id),
    challenges: challenges.filter((challenge) => challenge.challenger === id),
    claimPoints: [element, ...anchored].filter(carriesClaimPoints).flatMap((carrier) => claimPointsOn(model, carrier)),
  };
}
