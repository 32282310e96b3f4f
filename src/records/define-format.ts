import * as z from 'zod/mini';
import { FILE_FIELDS } from './collection.ts';
import { createFile } from './create.ts';
import { type Finding, listed } from './diagnostic.ts';
import { documentSchema } from './document-schema.ts';
import { type AnyInput, Engine } from './engine.ts';
import type { BaseDocument } from './file.ts';
import { readFileFields } from './file-fields.ts';
import type { DocumentOf, Format, FormatSpec, Schemas } from './format.ts';
import type { AnyRulebook } from './judge.ts';
import { lazy } from './lazy.ts';
import { textWithChangesBy } from './merge/authors.ts';
import { compileModel, type Model } from './model.ts';
import { strayKeys } from './setting-keys.ts';
import { mergeOptions, type Settings, settingsShape } from './settings.ts';
import type { FieldsSpec, ObjectSchema, RecordsSpec, Shape } from './spec.ts';
import { agentName, argument, refuseArgument } from './validate.ts';

type Method = (...args: unknown[]) => unknown;

interface AnySpec extends AnyRulebook {
  kind: string;
  title?: string;
  records: Record<string, RecordsSpec>;
  fields?: FieldsSpec;
  options?: ObjectSchema;
  nothingFound?: Finding;
  prepare?(content: object): object;
  frame?(title: string, content: object): string;
  operations?: Record<string, Method>;
  queries?: Record<string, Method>;
}

/** Makes a format from its schemas, words, rules and operations. The shipped formats are made with it. */
export function defineFormat<
  const Kind extends string,
  Records extends Schemas,
  Fields = unknown,
  Options = unknown,
  Ops = unknown,
  Asks = unknown,
>(
  spec: FormatSpec<Kind, Records, Fields, Options, Ops, Asks>,
): Format<DocumentOf<Kind, Records, Fields>, Records, Options, Ops, Asks> {
  return buildFormat(spec as unknown as AnySpec, {}) as never;
}

function buildFormat(spec: AnySpec, options: Record<string, unknown>): object {
  // Nothing is compiled until it is used, so that importing a format costs next to nothing.
  const settings = lazy(() => {
    const schema = z.strictObject({ ...settingsShape, ...spec.options?._zod.def.shape });
    return argument(schema, options, 'configuration') as Settings;
  });
  const engine = lazy(() => {
    const parts = {
      ...spec.records,
      ...(spec.fields && { [FILE_FIELDS]: { reader: readFileFields, ...spec.fields } }),
    };
    const models = Object.entries(parts).map(([name, part]) => compileModel(name, part, settings()));
    return new Engine(
      { kind: spec.kind, models, settings: settings(), nothingFound: spec.nothingFound ?? noRecords(models) },
      spec,
    );
  });
  const schema = lazy(() => documentSchema(spec.kind, spec.records, spec.fields));
  const parse = (input: AnyInput): BaseDocument => engine().read(input).document();
  return {
    ...mapValues(
      spec.operations,
      (operation) =>
        (input: AnyInput, ...args: unknown[]) =>
          engine().operate(input, typeof args.at(-1) === 'object' ? args.at(-1) : undefined, (editor) => {
            return operation(editor, ...args);
          }),
    ),
    ...mapValues(spec.queries, (query) => (input: AnyInput, ...args: unknown[]) => {
      const doc = typeof input === 'string' ? parse(input) : engine().checked(input);
      return query({ doc, settings: settings(), orderOf: (name: string) => engine().orderOf(doc, name) }, ...args);
    }),
    kind: spec.kind,
    schemas: mapValues(spec.records, (records) => records.schema),
    get schema() {
      return schema();
    },
    get settings() {
      return settings();
    },
    parse,
    serialize: (input: AnyInput) => engine().read(input).page.source,
    update: (input: AnyInput, change: (draft: BaseDocument) => void, context: unknown) =>
      engine().update(input, change, context),
    create: (given: object = {}) => {
      const { title = spec.title ?? spec.kind, ...content }: { title?: string } = spec.prepare?.(given) ?? given;
      return createFile(engine().grammar, spec, title, content, spec.frame?.(title, content));
    },
    lint: (input: AnyInput, time: unknown) => engine().lint(input, time),
    checkEdit: (before: AnyInput | null, after: AnyInput | null, context: unknown) =>
      engine().checkEdit(before, after, context),
    merge: (base: AnyInput | null, ours: AnyInput, theirs: AnyInput, how: unknown) =>
      engine().merge({ base: base ?? '', ours, theirs }, how),
    changesBy: (agent: string, before: AnyInput | null, after: AnyInput) =>
      textWithChangesBy(argument(agentName, agent, 'agent'), engine().read(before ?? ''), engine().read(after)),
    configure({ rules = [], checks = [], ...more }: AnyRulebook & Partial<Settings>) {
      const extended = {
        ...spec,
        rules: [...(spec.rules ?? []), ...rules],
        checks: [...(spec.checks ?? []), ...checks],
      };
      argument(z.partial(z.object(settingsShape)), more, 'configuration');
      const [stray] = strayKeys(more, () => [schema()]);
      if (stray) refuseArgument('configuration', `${stray.keys.join('.')}: ${stray.problem}`);
      const format = buildFormat(extended, mergeOptions(options, more)) as { settings: Settings };
      // Reading the settings validates them now, at the call that is at fault.
      return format.settings && format;
    },
  };
}

function mapValues<From, To>(
  source: Record<string, From> = {},
  map: (value: From, name: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(source).map(([name, value]) => [name, map(value, name)]));
}

function noRecords([model]: readonly Model[]): Finding {
  const labels = listed(model?.fields.filter(({ isRequired }) => isRequired).map(({ label }) => label) ?? []);
  const shapes: Partial<Record<Shape, string>> = {
    table: `a table with the columns ${labels}`,
    bullets: 'dated list items',
    headings: 'a heading for each',
    lines: 'dated lines',
  };
  const expected = model?.shapes.map((shape) => shapes[shape]).join(', or ');
  return { code: 'no-records', message: `No ${model?.name} were found. Write them as ${expected}.` };
}
