import { printHeading } from '../markdown/print.ts';
import { otherSlots } from './changes.ts';
import { isEmpty } from './codec.ts';
import { FILE_FIELDS } from './collection.ts';
import { assignments } from './compare.ts';
import { situationOf } from './context.ts';
import { listed, quote, refuse } from './diagnostic.ts';
import { type Grammar, ParsedFile } from './file.ts';
import { type AnyRulebook, lintFile } from './judge.ts';
import type { Model } from './model.ts';
import { type AnyRecord, OTHERS } from './shape.ts';
import { Speller } from './spell.ts';
import { printTable } from './table/layout.ts';
import { type PlannedChange, valuesOf, writeChanges } from './write.ts';

/** Room for a name, so that a first claim keeps the table aligned. */
const NAME_WIDTH = 10;

/** The text of a new file. Its frame is printed empty, and the one writer fills it, so it reads back as given. */
export function createFile(
  grammar: Grammar,
  book: AnyRulebook,
  title: string,
  content: Readonly<Record<string, unknown>>,
  frame?: string,
): string {
  refuseUnknownKeys(grammar, content);
  const recordsOf = ({ name }: Model): AnyRecord[] => (content[name] ?? []) as AnyRecord[];
  const nothing = new ParsedFile(grammar, '');
  const blocks = [[printHeading(1, title)]];
  for (const model of grammar.models) {
    const { title: heading, intro } = model.spec.section ?? {};
    if (heading !== undefined) blocks.push([printHeading(2, heading)], ...(intro ? [[intro]] : []));
    if (model.shapes[0] === 'table') blocks.push(emptyTable(nothing, model, recordsOf(model)));
  }
  let after = new ParsedFile(grammar, frame ?? `${blocks.map((lines) => lines.join('\n')).join('\n\n')}\n`);
  // One collection after another, because a record may stand in a section that is new too.
  for (const model of grammar.models) {
    const collection = after.collection(model.name);
    const [own] = collection.records;
    const follows = collection.records.at(-1) ?? null;
    const added = (record: AnyRecord): PlannedChange => ({
      type: 'add',
      collection: model.name,
      record: '',
      after: record,
      follows,
    });
    const assigned = (): PlannedChange[] => (own ? assignments(collection, own, { ...own, ...content }) : []);
    after = writeChanges(after, model.name === FILE_FIELDS ? assigned() : recordsOf(model).map(added)).after;
  }
  // A file may start empty, so of what the format's checks find, only the faults of its records count.
  const ofRecords = lintFile(book, after, situationOf({}, grammar.settings)).filter(
    ({ position }) => position.end.offset !== 0,
  );
  const fault = [...after.diagnose(after.page.findings), ...ofRecords].find(({ severity }) => severity === 'error');
  return fault ? refuse({ code: fault.code, message: fault.message }) : after.page.source;
}

/** A misspelt key would otherwise give an empty file. A parsed document may be passed whole. */
function refuseUnknownKeys({ models }: Grammar, content: Readonly<Record<string, unknown>>): void {
  const known = models.flatMap(({ name, fields }) => (name === FILE_FIELDS ? fields.map((field) => field.name) : name));
  const unknown = Object.keys(content).find((key) => ![...known, 'kind', 'source', 'diagnostics'].includes(key));
  if (unknown === undefined) return;
  refuse({
    code: 'invalid-argument',
    message: `This format has no ${quote(unknown)}. Use one of: ${listed(['title', ...known])}.`,
  });
}

/** A header and delimiter with room for these records, and with a column for each value that they give. */
function emptyTable(nothing: ParsedFile, model: Model, records: readonly AnyRecord[]): string[] {
  const isGiven = (name: string): boolean => records.some((record) => !isEmpty(record[name]));
  const fields = model.fields.filter(
    ({ name, host }) => host === undefined && (!model.spec.optionalColumns?.includes(name) || isGiven(name)),
  );
  const others = [...new Set(records.flatMap((record) => otherSlots(record)))];
  const slots = [...fields.map(({ name }) => name), ...others];
  const speller = new Speller(nothing.collection(model.name));
  const rows = records.map((record) => {
    const texts = speller.create(
      { has: (slot) => slots.includes(slot), textOf: () => '', records: [] },
      valuesOf({ model }, record),
    );
    return slots.map((slot) => texts.get(slot) ?? '');
  });
  const headers = [...fields.map(({ label }) => label), ...others.map((slot) => slot.slice(OTHERS.length + 1))];
  const least = fields.map(({ codec, isNullable }) => codec.width ?? (isNullable ? NAME_WIDTH : 0));
  return printTable(headers, rows, least);
}
