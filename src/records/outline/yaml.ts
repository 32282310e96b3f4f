// The only caller of the yaml package.
import { Document, isMap, isScalar, isSeq, type Node, type Pair, parseDocument, Scalar, visit } from 'yaml';
import { memoize } from '../../markdown/memo.ts';

/** The values of some YAML, by key. */
export type Values = ReadonlyMap<string, YamlValue>;

export interface YamlValue {
  /** As JSON, so that no two documents share an object. */
  readonly json: string;
  /** A scalar as it is spelled: `1.10` and `007` keep their zeros. Null for a list or map. */
  readonly text: string | null;
}

export interface YamlFault {
  readonly problem: string;
  readonly offset: number;
}

/** Words that need no parser: they start with a letter, and hold nothing that means something to YAML. */
const PLAIN_ENTRY =
  /^([A-Za-z_][\w-]{0,80}): ([A-Za-z][\w .,;/()'+-]*|\d{4}-\d\d-\d\d(?:T[\d:.+Z-]+[\dZ])?|0|[1-9]\d{0,8})$/;
const KEYWORD = /^(?:true|false|null)$/i;
const MAX_ALIASES = 100;
const MAX_NESTING = 64;
const MAX_JSON = 1 << 20;

export function readPlainEntry(line: string): Values | null {
  const [, key, value] = PLAIN_ENTRY.exec(line) ?? [];
  const text = value?.trimEnd();
  if (key === undefined || text === undefined || KEYWORD.test(key) || KEYWORD.test(text)) return null;
  return new Map([[key, { json: /^\d+$/.test(text) ? text : `"${text}"`, text }]]);
}

export const readYaml: (source: string) => Values | YamlFault = memoize((source) => {
  try {
    const document = parseDocument(source, {
      prettyErrors: false,
      stringKeys: true,
      resolveKnownTags: false,
      logLevel: 'error',
    });
    const [error] = document.errors;
    if (error) return { problem: error.message, offset: error.pos[0] };
    if (document.contents === null) return new Map();
    if (!isMap(document.contents)) return { problem: 'It is not a set of keys and values', offset: 0 };
    return valuesOf(document, document.contents.items);
  } catch (thrown) {
    // yaml throws for very deep nesting and for aliases that are unresolved or too many, and JSON for those that are circular.
    return { problem: (thrown as Error).message.split('\n')[0] as string, offset: 0 };
  }
});

function valuesOf(document: Document, pairs: readonly Pair[]): Values {
  visit(document, (_, node, path) => {
    if (path.length > 2 * MAX_NESTING) throw new RangeError(`It is nested deeper than ${MAX_NESTING} levels`);
    if (!isScalar(node) || typeof node.value !== 'number') return;
    // JSON would turn these into null, or into another number.
    if (!(Math.abs(node.value) <= Number.MAX_SAFE_INTEGER)) node.value = node.source;
  });
  const data = document.toJS({ maxAliasCount: MAX_ALIASES });
  let size = 0;
  const entries = pairs.map(({ key, value: node }): [string, YamlValue] => {
    const name = String((key as Scalar | null)?.value ?? '');
    const value = data[name] ?? null;
    const json = JSON.stringify(value);
    size += json.length;
    if (size > MAX_JSON) throw new RangeError('Its aliases repeat too much text');
    if (value === null) return [name, { json, text: '' }];
    const spelled = isScalar(node) && typeof value !== 'string' ? node.source : undefined;
    return [name, { json, text: typeof value === 'object' ? null : (spelled ?? String(value)) }];
  });
  return new Map(entries);
}

const PRINTING = { lineWidth: 0, blockQuote: false, flowCollectionPadding: false, doubleQuotedAsJSON: true } as const;

/** Line breaks are escaped, so that no line of a value can close the front matter. */
function nodeFor(document: Document, value: unknown): Node {
  const node = document.createNode(value, { aliasDuplicateObjects: false });
  visit(node, {
    Scalar(_, scalar) {
      if (/[\n\r]|^(?:---|\.\.\.)/.test(String(scalar.value))) scalar.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return node;
}

export function printEntry(key: string, value: unknown): string {
  const document = new Document();
  document.contents = nodeFor(document, { [key]: value });
  const { key: name } = (document.contents as Node & { items: [Pair<Scalar>] }).items[0];
  // Only such keys are taken for the start of front matter.
  if (!/^[\p{L}\p{N}_$][\p{L}\p{N}_$./ -]*$/u.test(key)) name.type = Scalar.QUOTE_DOUBLE;
  return document.toString(PRINTING).trimEnd();
}

/** One entry with another value. Its key, comments, quotes and list style stay. */
export function reprintEntry(source: string, key: string, value: unknown): string {
  const document: Document = parseDocument(source, { stringKeys: true, logLevel: 'error' });
  const pair = isMap(document.contents) ? document.contents.items[0] : undefined;
  if (pair === undefined || document.errors.length > 0) return printEntry(key, value);
  const old = pair.value as Node | null;
  const node = carryOver(document, old, value);
  const isInline = (isScalar(old) && !old.type?.startsWith('BLOCK')) || (isSeq(old) && old.flow);
  const [start = 0, end = 0] = old?.range ?? [];
  if (isInline && start < end && !old.tag && (isScalar(node) || (isSeq(node) && node.flow))) {
    node.comment = node.commentBefore = node.anchor = undefined;
    const holder = new Document({ key: node }).toString(PRINTING);
    return source.slice(0, start) + holder.slice('key:'.length).trim() + source.slice(end);
  }
  pair.value = node;
  const indent = /\n( *)\S/.exec(source)?.[1]?.length ?? 2;
  return document.toString({ ...PRINTING, blockQuote: true, indent: indent || 2, indentSeq: indent > 0 }).trimEnd();
}

/** A node for the value, made of as much of the old one as still holds. */
function carryOver(document: Document, old: Node | null, value: unknown): Node {
  if (old && JSON.stringify(old.toJSON()) === JSON.stringify(value)) return old;
  if (isSeq(old) && Array.isArray(value) && old.items.length > 0 && value.length > 0) {
    const items = old.items as Node[];
    const unchanged = new Map(items.map((item) => [JSON.stringify(item.toJSON()), item]));
    const like = isScalar(items[0]) ? Object.assign(new Scalar(''), { type: items[0].type }) : null;
    old.items = value.map((item) => unchanged.get(JSON.stringify(item)) ?? carryOver(document, like, item));
    return old;
  }
  if (isMap(old) && typeof value === 'object' && value !== null && !Array.isArray(value)) {
    old.items = old.items.filter(({ key }) => Object.hasOwn(value, String(key)));
    for (const [key, item] of Object.entries(value)) {
      old.set(key, carryOver(document, (old.get(key, true) as Node | undefined) ?? null, item));
    }
    return old;
  }
  const node = nodeFor(document, value);
  if (isSeq(node) && isSeq(old)) node.flow = old.flow;
  if (isScalar(node) && isScalar(old) && typeof value === 'string' && old.type?.startsWith('QUOTE'))
    node.type ??= old.type;
  // A block is indented under its key, but cannot hold every kind of space at its ends.
  const staysBlock =
    isScalar(old) &&
    old.type?.startsWith('BLOCK') &&
    /^\S.*\n[^\r]*\S\n?$/.test(typeof value === 'string' ? value : '');
  if (isScalar(node) && staysBlock) node.type = old.type;
  node.comment = old?.comment;
  return node;
}
