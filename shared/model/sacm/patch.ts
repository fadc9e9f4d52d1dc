import { childReference, contentOf, langOf, tagKey, tagValues, valueNodes } from './anatomy.ts';
import type { Spelling } from './document.ts';
import { languageOf, type SacmElement } from './element.ts';
import { readParts } from './read.ts';
import {
  attribute,
  attributesOf,
  PART_ORDER,
  partKey,
  partsOf,
  renderPart,
  renderValue,
  type XmlChild,
} from './render.ts';
import { cut, indentAt, insertAt, type Splice } from './splice.ts';
import { childElements, parseXml, type XmlElement } from './xml.ts';

const START_TAG = /<[^\s/>]+(?:\s+[^\s=]+\s*=\s*(?:"[^"]*"|'[^']*'))*/y;
const ATTRIBUTE = /\s+([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')/g;

/** A node's start tag, up to the end of its last attribute. */
function startTag(xml: string, node: XmlElement): string {
  START_TAG.lastIndex = node.start;
  return START_TAG.exec(xml)?.[0] ?? '';
}

/** Sets, adds or (for `undefined`) removes attributes, leaving the others as they are written. */
function setAttributes(xml: string, node: XmlElement, changes: Map<string, string | undefined>): Splice {
  const before = startTag(xml, node);
  const kept = before.replace(ATTRIBUTE, (all, name: string) =>
    changes.has(name) ? attribute(name, changes.get(name)) : all,
  );
  const added = [...changes].filter(([name]) => !(name in node.attributes)).map((change) => attribute(...change));
  return { start: node.start, end: node.start + before.length, text: kept + added.join('') };
}

function valuesIn(node: XmlElement): XmlElement[] {
  if (node.name === 'name') return [node];
  return node.name === 'taggedValue' ? tagValues(node) : valueNodes(node);
}

/** Edits the values of a part where they stand. Gives nothing when the part has no room for them. */
function patchValues(xml: string, holders: XmlElement[], part: XmlChild): Splice[] | undefined {
  const nodes = holders.flatMap(valuesIn);
  const [first, ...others] = nodes;
  const last = nodes.at(-1);
  const [primary, ...translations] = part.values;
  if (!first || !last || !primary || (translations.length > 0 && last.name !== 'value')) return undefined;

  const splices: Splice[] = [];
  const update = (node: XmlElement, lang: string | undefined, content: string): void => {
    const changes = new Map<string, string>();
    if (lang !== undefined && lang !== langOf(node)) changes.set('lang', lang);
    if (content !== contentOf(node)) changes.set('content', content);
    if (changes.size > 0) splices.push(setAttributes(xml, node, changes));
  };
  update(first, ...primary);
  if (primary[0] === undefined) return splices;

  const wanted = new Map(translations);
  const pending = new Map(translations);
  for (const node of others) {
    const lang = langOf(node);
    const content = pending.get(lang);
    if (content !== undefined) update(node, lang, content);
    else if (!wanted.has(lang) && lang !== primary[0]) splices.push(cut(xml, node));
    pending.delete(lang);
  }
  return [...splices, insertAt(last.end, [...pending].map(renderValue).join(''))];
}

export interface PatchOptions {
  readonly spelling: Spelling;
  /** The indentation of the element's own line. */
  readonly indent: string;
  /** Rendered elements that become its last children. */
  readonly members?: readonly string[];
}

/** The fewest splices that make the XML of one element say what `element` does. Its members' bytes are not touched. */
export function patchElement(xml: string, element: SacmElement, options: PatchOptions): Splice[] {
  const { spelling, indent, members = [] } = options;
  const node = parseXml(xml);
  const children = childElements(node);
  const { fields, refs } = readParts(node);
  const written = { ...element, fields, refs };
  const splices: Splice[] = [];

  const [oldAttributes, newAttributes] = [attributesOf(written), attributesOf(element)];
  const names = [...new Map([...oldAttributes, ...newAttributes]).keys()];
  const changed = names.filter((name) => oldAttributes.get(name) !== newAttributes.get(name));
  const attributes = new Map(changed.map((name) => [name, newAttributes.get(name)]));
  if (node.attributes[spelling.idAttribute] !== element.id) attributes.set(spelling.idAttribute, element.id);
  splices.push(setAttributes(xml, node, attributes));
  for (const child of children)
    if (attributes.has(child.name) && childReference(child) !== undefined) splices.push(cut(xml, child));

  const lineStart = spelling.newline + ((children[0] && indentAt(xml, children[0].start)) || `${indent}  `);
  const tagEnd = startTag(xml, node).length;
  const contentStart = xml.indexOf('>', tagEnd) + 1;
  const additions: Splice[] = [];
  const [oldParts, newParts] = [partsOf(written), partsOf(element)];
  // A name has no language in the model, so one that the file marks like the text is marked anew with it.
  const [name, ...moreNames] = children.filter((child) => child.name === 'name');
  const [was, is] = [languageOf(written), languageOf(element)];
  if (was !== is && name?.attributes.lang === was && moreNames.length === 0)
    newParts.set(partKey('name'), { tag: 'name', values: [[is, element.fields.name ?? '']] });
  for (const key of new Map([...newParts, ...oldParts]).keys()) {
    const part = newParts.get(key);
    if (JSON.stringify(part) === JSON.stringify(oldParts.get(key))) continue;
    const holders = children.filter((c) => partKey(c.name, c.name === 'taggedValue' ? tagKey(c) : '') === key);
    const inPlace = part && patchValues(xml, holders, part);
    splices.push(...(inPlace ?? holders.map((holder) => cut(xml, holder))));
    if (!part || inPlace) continue;
    const earlier = PART_ORDER.slice(0, PART_ORDER.indexOf(part.tag) + 1);
    const after = children.findLast((child) => earlier.includes(child.name));
    additions.push(insertAt(after?.end ?? contentStart, lineStart + renderPart(element, part, spelling)));
  }
  for (const member of members) additions.push(insertAt(children.at(-1)?.end ?? contentStart, lineStart + member));

  if (additions.length === 0 || contentStart < xml.length) return [...splices, ...additions];
  const body = `>${additions.map(({ text }) => text).join('')}${spelling.newline}${indent}</${node.name}>`;
  return [...splices, { start: tagEnd, end: xml.length, text: body }];
}
