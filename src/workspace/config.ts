// blackboard.json, and the same settings as an argument.
import { findNodeAtLocation, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import * as z from 'zod/mini';
import { spanPosition, splitLines } from '../markdown/lines.ts';
import { lazy } from '../records/lazy.ts';
import { foldLabel } from '../records/names.ts';
import { settingsShape } from '../records/settings.ts';
import { agentName, filledText, issueInWords } from '../records/validate.ts';
import { FORMAT_NAMES } from './formats.ts';
import { CONFIG_PATH } from './governed.ts';
import type { PathFinding } from './layout.ts';
import { normalizePath } from './paths.ts';

export const LAYOUT_NAMES = ['status', 'ops', 'team', 'folders'] as const;
export type LayoutName = (typeof LAYOUT_NAMES)[number];

function described<Schema extends z.ZodMiniType>(description: string, schema: Schema): z.ZodMiniOptional<Schema> {
  const optional = z.optional(schema);
  z.globalRegistry.add(optional as z.ZodMiniType, { description });
  return optional;
}

export const relativePath: z.ZodMiniString<string> = filledText.check(
  z.refine((path) => Boolean(normalizePath(path)), 'must be a path inside the workspace'),
  z.overwrite((path) => normalizePath(path) ?? path),
);

/** Built on first use, since most workspaces have no blackboard.json. */
export const configSchema = lazy(() => {
  const wordLists = z.record(z.string(), z.array(z.string()));
  const paths = z.union([relativePath, z.array(relativePath).check(z.minLength(1))]);
  const who = z.array(filledText);
  const mustBeGitName = 'must be a git name, such as origin or blackboard';
  const gitName = z.string(mustBeGitName).check(z.regex(/^(?!-)(?!.*\.\.)[\w./-]+$/, mustBeGitName));
  const agent = z.strictObject({
    name: agentName,
    folder: described('The folder that only this agent writes.', relativePath),
    role: described('One of the layout\'s roles, such as "validator" or "optimizer".', filledText),
    owns: described('Globs of further paths that only this agent writes.', z.array(relativePath)),
  });
  const fileKind = z.strictObject({
    path: paths,
    format: z.optional(z.enum(FORMAT_NAMES)),
    required: z.optional(z.boolean()),
    write: described('"everyone", "owner", "coordinator" or roles. An empty list keeps the path for people.', who),
    create: z.optional(who),
    read: z.optional(who),
    advice: described('What a refused agent should do instead.', filledText),
    archive: described('The key of the file that old entries of this log move to.', filledText),
  });
  return z.strictObject({
    $schema: z.optional(z.string()),
    layout: described('Detected from the files unless set.', z.enum(LAYOUT_NAMES)),
    agents: described('All agents, in place of those that are detected.', z.array(z.union([agentName, agent]))),
    coordinator: described("The agent that may act on anyone's record.", z.nullable(agentName)),
    people: described('The names that are people. "Operator" unless set.', z.array(agentName)),
    timeZone: described(
      'The IANA zone of the times in the files, for agents in several zones.',
      settingsShape.timeZone.def.innerType,
    ),
    paths: described("Other paths for the layout's files, by key.", z.record(z.string(), paths)),
    files: described("Further kinds of file, by key. They come before the layout's.", z.record(z.string(), fileKind)),
    briefing: described("Keys of further files for every agent's briefing.", z.array(filledText)),
    columns: described('More headers or labels, by field.', wordLists),
    words: described('More words, by the value that they mean.', wordLists),
    levels: described('The level of a rule, by its code.', z.record(z.string(), z.enum(['error', 'warning', 'off']))),
    options: described(
      "Settings of a file's format, by the file's key.",
      z.record(z.string(), z.record(z.string(), z.unknown())),
    ),
    store: described(
      'The git branch that holds the shared files.',
      z.strictObject({ remote: gitName, branch: gitName }, 'must hold a "remote" and a "branch"'),
    ),
  });
});

/** What blackboard.json may hold. */
export type WorkspaceConfig = z.output<ReturnType<typeof configSchema>>;

export interface ConfigFault {
  readonly keys: readonly PropertyKey[];
  readonly problem: string;
}

/** A union reports every branch. The one that got past the type is the one that was meant. */
function faultsOf(issue: z.core.$ZodIssue, above: readonly PropertyKey[] = []): ConfigFault[] {
  const keys = [...above, ...issue.path];
  if (issue.code === 'unrecognized_keys')
    return issue.keys.map((key) => ({ keys: [...keys, key], problem: 'unknown key' }));
  const branches = issue.code === 'invalid_union' ? issue.errors : [];
  const meant = branches.find(([first]) => first?.code !== 'invalid_type' || first.path.length > 0);
  return meant ? meant.flatMap((inner) => faultsOf(inner, keys)) : [{ keys, problem: issue.message }];
}

/** The settings that are valid, and what is wrong with the others. */
export function checkConfig(input: unknown, depth = 2): { config: WorkspaceConfig; faults: ConfigFault[] } {
  const result = z.safeParse(configSchema(), input, { error: issueInWords });
  if (result.success) return { config: result.data, faults: [] };
  const faults = result.error.issues.flatMap((issue) => faultsOf(issue));
  if (faults.some(({ keys }) => keys.length === 0)) return { config: {}, faults };
  // Only the faulty entry goes, so that one typo does not turn the other agents' ownership off.
  const wrong = faults.map(({ keys, problem }) => (problem === 'unknown key' ? keys : keys.slice(0, depth)));
  return { config: checkConfig(without(input, wrong), 1).config, faults };
}

/** A value without what stands at these paths of keys. */
function without(value: unknown, paths: readonly (readonly PropertyKey[])[]): unknown {
  if (paths.length === 0 || typeof value !== 'object' || value === null) return value;
  const kept = Object.entries(value).flatMap(([key, inner]) => {
    const below = paths.filter(([first]) => String(first) === key).map((keys) => keys.slice(1));
    return below.some((keys) => keys.length === 0) ? [] : [[key, without(inner, below)] as const];
  });
  return Array.isArray(value) ? kept.map(([, inner]) => inner) : Object.fromEntries(kept);
}

export function faultInWords({ keys, problem }: ConfigFault): string {
  return keys.length === 0 ? problem : `${keys.join('.')}: ${problem}`;
}

function invalidConfig(text: string, offset: number, length: number, message: string): PathFinding {
  const position = spanPosition(splitLines(text), offset, offset + length);
  return { path: CONFIG_PATH, code: 'invalid-config', message, at: { position } };
}

/** A BOM becomes a space, so that offsets hold. */
function asJson(text: string): string {
  return text.replace(/^\uFEFF/, ' ');
}

/** Whether a fault's `field` is part of the `store` setting. */
export function isStoreKey(field = ''): boolean {
  return field.split('.', 1)[0] === 'store';
}

const STORE_UNKNOWN = 'no command can tell where the shared files are';

/** Faults as findings, each at its key in the file. */
export function locateFaults(text: string, faults: readonly ConfigFault[]): PathFinding[] {
  const root = faults.length === 0 ? undefined : parseTree(asJson(text));
  return faults.map((fault) => {
    const node = root && findNodeAtLocation(root, fault.keys as string[]);
    const field = fault.keys.join('.');
    const effect = isStoreKey(field) && fault.problem !== 'unknown key' ? STORE_UNKNOWN : 'it is ignored';
    const message = `A setting in ${CONFIG_PATH} is not valid (${faultInWords(fault)}), so ${effect}. Ask a person to correct it.`;
    return { ...invalidConfig(text, node?.offset ?? 0, node?.length ?? 0, message), field };
  });
}

export function readConfig(text: string): { config: WorkspaceConfig; findings: PathFinding[] } {
  let value: unknown;
  try {
    value = JSON.parse(asJson(text));
  } catch {
    const errors: ParseError[] = [];
    parseTree(asJson(text.slice(0, 4000)), errors, { disallowComments: true });
    const cause = errors[0] ? ` (${foldLabel(printParseErrorCode(errors[0].error))})` : '';
    const namesStore = /"store"\s*:\s*\{/.test(text);
    const message = `${CONFIG_PATH} is not valid JSON${cause}, so ${namesStore ? STORE_UNKNOWN : 'all of it is ignored'}. Ask a person to correct it, with no comments or trailing commas.`;
    const finding = invalidConfig(text, errors[0]?.offset ?? 0, errors[0]?.length ?? 0, message);
    return { config: {}, findings: [namesStore ? { ...finding, field: 'store' } : finding] };
  }
  const { config, faults } = checkConfig(value);
  return { config, findings: locateFaults(text, faults) };
}
