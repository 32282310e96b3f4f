// A format's statement about one collection, compiled into what the shapes need.
import type * as z from 'zod/mini';
import { memoize } from '../markdown/memo.ts';
import { choiceCodec } from './choice.ts';
import {
  type Codec,
  dateCodec,
  idCodec,
  listCodec,
  numberCodec,
  numbersCodec,
  optionalTextCodec,
  type ReadContext,
  textCodec,
} from './codec.ts';
import { type Finding, quote } from './diagnostic.ts';
import { foldBareLabel, foldLabel, isBlank } from './names.ts';
import { noteCodec } from './note.ts';
import type { Settings } from './settings.ts';
import { type AnyRecord, OTHERS } from './shape.ts';
import type { RecordsSpec, Role, Shape } from './spec.ts';
import { validate } from './validate.ts';

export interface Field {
  readonly name: string;
  /** The header or label that a new file gets. */
  readonly label: string;
  /** Folded headers and labels, the best first. */
  readonly labels: readonly string[];
  readonly codec: Codec;
  readonly schema: z.core.$ZodType;
  /** Whether the codec alone proves a value valid, which spares a zod call per cell. */
  readonly isProven: boolean;
  readonly isNullable: boolean;
  readonly isList: boolean;
  /** Whether it holds free text, which may wrap and may contain anything. */
  readonly isProse: boolean;
  /** The index of the field whose text it is read from, if that is not its own. */
  readonly host: number | undefined;
  /** Whether a table needs this column to hold such records. */
  readonly isRequired: boolean;
}

export interface Model {
  readonly name: string;
  readonly spec: RecordsSpec;
  readonly fields: readonly Field[];
  readonly key: readonly Field[];
  readonly indexOfLabel: (label: string) => number;
  readonly shapes: readonly Shape[];
  /** The index in `fields` of the field that plays each part of an entry's first line. */
  readonly roles: Readonly<Partial<Record<Role, number>>>;
  /** The names of those fields. */
  readonly names: Readonly<Partial<Record<Role, string>>>;
  /** Whether a record of a table, or of any shape, lists the columns that the schema does not name. */
  readonly keepsOthers: 'never' | 'in tables' | 'always';
}

const ROLES: readonly Role[] = ['id', 'name', 'date', 'time', 'author', 'to', 'title', 'text', 'status'];
const YES_OR_NO = { yes: ['true', 'y', 'x', '✅', '✓', '[x]'], no: ['false', 'n', '❌', '✗', '[ ]'] };

export function compileModel(name: string, spec: RecordsSpec, settings: Settings): Model {
  const keyNames = [spec.key ?? []].flat();
  const { [OTHERS]: others, ...named } = spec.schema._zod.def.shape;
  const fields = Object.entries(named).map(([field, schema]) => compileField(field, schema, spec, settings));
  const roles: Model['roles'] = Object.fromEntries(
    ROLES.map((role) => [role, fields.findIndex((field) => field.name === (spec.roles?.[role] ?? role))]).filter(
      ([, index]) => index !== -1,
    ),
  );
  return {
    name,
    spec,
    fields,
    key: keyNames.flatMap((key) => fields.filter((field) => field.name === key)),
    indexOfLabel: memoize((label) => {
      const folded = foldBareLabel(label);
      return fields.findIndex(({ labels }) => labels.includes(folded));
    }),
    shapes: [spec.shape ?? (spec.reader ? [] : 'table')].flat() as Shape[],
    roles,
    names: Object.fromEntries(Object.entries(roles).map(([role, index]) => [role, fields[index]?.name])),
    keepsOthers: others === undefined ? 'never' : others._zod.def.type === 'optional' ? 'in tables' : 'always',
  };
}

function compileField(name: string, schema: z.core.$ZodType, spec: RecordsSpec, settings: Settings): Field {
  const wrappers: string[] = [];
  let { def } = (schema as z.core.$ZodTypes)._zod;
  let hasChecks = Boolean(def.checks?.length);
  while ('innerType' in def || def.type === 'pipe') {
    wrappers.push(def.type);
    def = (('innerType' in def ? def.innerType : def.in) as z.core.$ZodTypes)._zod.def;
    hasChecks ||= Boolean(def.checks?.length);
  }
  const isKey = [spec.key ?? []].flat().includes(name);
  const format = 'format' in def ? def.format : undefined;
  const inferCodec = (): Codec => {
    if (def.type === 'enum') {
      return choiceCodec(name, Object.values(def.entries).map(String), spec.words?.[name], settings.words);
    }
    if (def.type === 'boolean') return booleanCodec(name);
    if (def.type === 'number') return numberCodec;
    if (def.type === 'array') return def.element._zod.def.type === 'number' ? numbersCodec : listCodec;
    if (def.type !== 'string') {
      const types = 'a string, enum, number, boolean, z.iso.date() or array of strings';
      throw new TypeError(`The field "${name}" has the type ${def.type}. Use ${types}, or give it a codec.`);
    }
    if (format === 'date') return dateCodec;
    return isKey ? idCodec : wrappers.length > 0 ? optionalTextCodec : textCodec;
  };
  const host = spec.note?.field === name ? Object.keys(spec.schema._zod.def.shape).indexOf(spec.note.on) : undefined;
  const given = host === undefined ? spec.codecs?.[name] : noteCodec;
  const codec = given ?? inferCodec();
  const ownLabel = foldLabel(name).replace(/^id$|^./, (start) => start.toUpperCase());
  const labels = [...(settings.columns[name] ?? []), ...(spec.columns?.[name] ?? []), ownLabel];
  const isPlain = !hasChecks && def.type !== 'array' && (format === undefined || format === 'date');
  return {
    name,
    label: labels[0] ?? ownLabel,
    labels: host === undefined ? labels.map(foldLabel) : [],
    codec,
    schema,
    isProven: given !== undefined || (isPlain && wrappers.every((wrapper) => wrapper === 'nullable')),
    isNullable: wrappers.includes('nullable') || (spec.derived?.includes(name) ?? false),
    isList: def.type === 'array',
    isProse: codec.write === textCodec.write,
    host,
    isRequired: (isKey && !wrappers.includes('nullable')) || (wrappers.length === 0 && def.type !== 'array'),
  };
}

function booleanCodec(name: string): Codec<boolean> {
  const words = choiceCodec(name, ['yes', 'no'], YES_OR_NO);
  return {
    read(text, context) {
      const word = words.read(text, context);
      return word === null ? null : word === 'yes';
    },
    write: (value, style) => words.write(value ? 'yes' : 'no', style),
  };
}

/** The index of the field with this header or label, or -1. */
export function fieldLabelled({ indexOfLabel }: Model, label: string): number {
  return indexOfLabel(label);
}

/**
 * Types the texts of one record, given in the order of `model.fields`, and reports its faults to the page.
 * A record that its schema rejects is reported and left out, so that the inferred types stay true.
 */
export function readRecord(
  { fields, key }: Model,
  texts: readonly (string | undefined)[],
  others: Record<string, string> | undefined,
  position: AnyRecord['position'],
  context: ReadContext,
): AnyRecord | null {
  const { faults, page } = context;
  const record = {} as AnyRecord;
  let isValid = true;
  for (let index = 0; index < fields.length; index++) {
    const field = fields[index] as Field;
    const text = texts[field.host ?? index];
    const isMissing =
      field.isNullable && (text === undefined || (field.codec.recognizes !== undefined && isBlank(text)));
    let value = isMissing ? null : field.codec.read(text ?? '', context);
    if (!field.isProven || (value === null && !field.isNullable)) {
      const result = validate(field.schema, value ?? (field.isNullable ? null : undefined));
      if (result.ok) value = result.value;
      else {
        isValid = false;
        const found =
          value === null ? 'is empty. Fill it in' : `${quote(text ?? '')} is not valid (${result.problem}). Correct it`;
        if (faults.length === 0) faults.push({ code: 'invalid-value', message: `The ${field.label} ${found}.` });
      }
    }
    if (value !== undefined) record[field.name] = value;
    if (faults.length > 0) {
      for (const fault of faults.splice(0)) page.findings.push({ ...fault, at: record, field: field.name });
    }
  }
  if (others !== undefined) record[OTHERS] = others;
  record.position = position;
  if (isValid) return record;
  // A record that is left out belongs to no collection that could name it.
  const name = key.flatMap((field) => record[field.name] ?? []).join(' ');
  for (let index = page.findings.length - 1; name !== '' && page.findings[index]?.at === record; index--) {
    (page.findings[index] as Finding).record = name;
  }
  return null;
}
