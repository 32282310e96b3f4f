import * as z from 'zod/mini';
import type { TimeOptions } from '../records/context.ts';
import { argument } from '../records/validate.ts';
import { FORMAT_NAMES, type FormatName } from '../workspace/formats.ts';
import type { AnyFormat } from '../workspace/layout.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** A shipped format's name, or any format: a configured one, or your own. */
export type FormatChoice = FormatName | AnyFormat;

export interface Options extends TimeOptions {
  /** The format of every file, whatever its path. */
  format?: FormatChoice;
  /** Formats by glob, where the first match decides. `false` leaves a file alone. */
  files?: Readonly<Record<string, FormatChoice | false>>;
  /** Adds the layout, blackboard.json and the rules across files. A function is called anew for each file. */
  workspace?: Workspace | (() => Workspace);
  /** The absolute path of the folder that `files` and `workspace` start from. The file's `cwd` unless set. */
  root?: string;
  /** Lets remark-stringify print governed files in its own style. Unless set, they come out as they went in. */
  reprint?: boolean;
}

function canLint(value: unknown): boolean {
  return typeof (value as AnyFormat | null)?.lint === 'function';
}

function isFormat(value: unknown): boolean {
  return FORMAT_NAMES.includes(value as FormatName) || canLint(value);
}

function satisfying(test: (value: unknown) => boolean, expected: string): z.ZodMiniUnknown {
  return z.unknown().check(z.refine(test, `must be ${expected}`));
}

/** Options often come from a .remarkrc, which no compiler has seen. A typo there must not turn the checks off. */
export function checkOptions(options: Options): void {
  const format = `a format, or one of ${FORMAT_NAMES.join(', ')}`;
  const formatOrFalse = satisfying((value) => value === false || isFormat(value), `false, ${format}`);
  const workspace = satisfying((value) => typeof value === 'function' || canLint(value), 'a workspace, or a function');
  const schema = z.strictObject({
    format: z.optional(satisfying(isFormat, format)),
    files: z.optional(z.record(z.string(), formatOrFalse)),
    workspace: z.optional(workspace),
    root: z.optional(z.string().check(z.regex(/^(?:[a-z]:)?[\\/]/i, 'must be an absolute path'))),
    reprint: z.optional(z.boolean()),
    now: z.optional(z.unknown()),
    timeZone: z.optional(z.string()),
  });
  argument(schema, options, 'options');
}
