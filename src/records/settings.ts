import * as z from 'zod/mini';
import type { Severity } from './diagnostic.ts';
import { agentName, timeZoneName } from './validate.ts';

/** What `configure` can set on every format. */
export interface Settings {
  /** The agent that may act on anyone's record. */
  readonly coordinator: string | null;
  /** The names that are people. They may act on anyone's record, and do what no agent may. */
  readonly people: readonly string[];
  /** The zone of every stamp that names none, where agents work in several. The local zone if null. */
  readonly timeZone: string | null;
  /** More headers or labels, by field. The first is what a new file gets. */
  readonly columns: Readonly<Record<string, readonly string[]>>;
  /** More words, by the value that they mean. They come before the built-in ones. */
  readonly words: Readonly<Record<string, readonly string[]>>;
  /** The level of a rule, by its code. */
  readonly levels: Readonly<Record<string, Severity | 'off'>>;
}

const wordLists = z.record(z.string(), z.array(z.string()));

export const settingsShape = {
  coordinator: z._default(z.nullable(agentName), null),
  people: z._default(z.array(agentName), ['Operator']),
  timeZone: z._default(z.nullable(timeZoneName), null),
  columns: z._default(wordLists, {}),
  words: z._default(wordLists, {}),
  levels: z._default(z.record(z.string(), z.enum(['error', 'warning', 'off'])), {}),
};

/** Later options replace earlier ones, but add to their columns, words and levels. */
export function mergeOptions(
  earlier: Readonly<Record<string, unknown>>,
  later: Partial<Settings>,
): Record<string, unknown> {
  const { columns = {}, words = {}, levels = {} } = earlier as Partial<Settings>;
  const extend = (lists: Settings['words'], more: Settings['words'] = {}): Settings['words'] => ({
    ...lists,
    ...Object.fromEntries(Object.entries(more).map(([name, list]) => [name, [...list, ...(lists[name] ?? [])]])),
  });
  return {
    ...earlier,
    ...later,
    columns: extend(columns, later.columns),
    words: extend(words, later.words),
    levels: { ...levels, ...later.levels },
  };
}
