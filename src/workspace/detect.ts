// From the files and the settings to the layout in force.
import { type Finding, listed } from '../records/diagnostic.ts';
import { ownKeys, strayKeys } from '../records/setting-keys.ts';
import { refuseArgument } from '../records/validate.ts';
import { globsOf } from './catalog.ts';
import {
  type ConfigFault,
  checkConfig,
  faultInWords,
  locateFaults,
  readConfig,
  type WorkspaceConfig,
} from './config.ts';
import { unreadable } from './diagnostics.ts';
import { FORMATS, isRecognized } from './formats.ts';
import { CONFIG_PATH } from './governed.ts';
import type { AnyFormat, FileKind, Layout, PathFinding } from './layout.ts';
import type { FileStore } from './store.ts';

/** The settings of blackboard.json, which these override. */
export interface WorkspaceOptions extends Omit<WorkspaceConfig, 'layout'> {
  layout?: WorkspaceConfig['layout'] | Layout;
}

export interface Setup {
  readonly config: WorkspaceConfig;
  /** One layout, or all that match, or the fallbacks if none does. */
  readonly candidates: readonly Layout[];
  /** Whether the one candidate is known to be there. A fallback is looked for only when that matters. */
  readonly isCertain: boolean;
  readonly findings: readonly PathFinding[];
}

function baseFormat({ format }: FileKind): AnyFormat | undefined {
  return typeof format === 'string' ? FORMATS[format] : format;
}

export function configuredFormat(kind: FileKind, { columns, words, levels }: WorkspaceConfig): AnyFormat | undefined {
  const format = baseFormat(kind);
  if (format === undefined || !(columns || words || levels)) return format;
  return format.configure({ ...((columns || words) && ownKeys({ columns, words }, format.schema)), levels });
}

export function isDetected(layout: Layout, store: FileStore, config: WorkspaceConfig): boolean {
  const pathsOf = (key: string): string[] => globsOf(layout, layout.files[key]).flatMap((glob) => store.find(glob));
  const isProof = (key: string, path: string): boolean => {
    const text = store.read(path);
    const format = configuredFormat(layout.files[key] as FileKind, config);
    // A file that cannot be read gets the benefit of the doubt, so that its fault is reported.
    if (text instanceof Error) return true;
    return text !== null && (format === undefined || isRecognized(format.parse(text)));
  };
  return (layout.detect ?? []).some(
    ([first = '', ...others]) =>
      others.every((key) => pathsOf(key).length > 0) && pathsOf(first).some((path) => isProof(first, path)),
  );
}

function withConfig(layout: Layout, { paths = {}, files = {}, briefing = [] }: WorkspaceConfig): Layout {
  const keys = [...Object.keys(files).filter((key) => !Object.hasOwn(layout.files, key)), ...Object.keys(layout.files)];
  const kinds = keys.map((key) => [
    key,
    { ...layout.files[key], ...files[key], ...(paths[key] && { path: paths[key] }) },
  ]);
  return { ...layout, files: Object.fromEntries(kinds), briefing: [...(layout.briefing ?? []), ...briefing] };
}

/** Keys that name no file of the layout, and options that no file's format takes. */
function keyFaults(layout: Layout, config: WorkspaceConfig): ConfigFault[] {
  const { paths = {}, options = {}, briefing = [] } = config;
  const unknown = `the ${layout.name} layout has no such file, only ${listed(Object.keys(layout.files), 20)}`;
  const uses = [
    ...Object.keys(paths).map((key) => ({ key, keys: ['paths', key] })),
    ...Object.keys(options).map((key) => ({ key, keys: ['options', key] })),
    ...briefing.map((key, index) => ({ key, keys: ['briefing', index] })),
  ];
  const faults = uses.flatMap(({ key, keys }) => {
    const kind = Object.hasOwn(layout.files, key) ? layout.files[key] : undefined;
    const problem = kind ? keys[0] === 'options' && optionsProblem(kind, options[key]) : unknown;
    return problem ? { keys, problem } : [];
  });
  const documents = () => Object.values(layout.files).flatMap((kind) => baseFormat(kind)?.schema ?? []);
  return [...faults, ...strayKeys(config, documents)];
}

function optionsProblem(kind: FileKind, options: object | undefined): string | null {
  try {
    return baseFormat(kind)?.configure({ ...options }) ? null : 'this file has no format';
  } catch (error) {
    return /\((.*)\)/.exec((error as Error).message)?.[1] ?? (error as Error).message;
  }
}

/** The slips in a caller's own layout that would otherwise pass in silence. */
function layoutFaults(layout: Layout): ConfigFault[] {
  const formats = Object.entries(layout.files).flatMap(([key, { format }]) => {
    const isKnown = typeof format !== 'string' || Object.hasOwn(FORMATS, format);
    return isKnown
      ? []
      : { keys: ['files', key, 'format'], problem: `must be one of ${Object.keys(FORMATS).join(', ')}` };
  });
  const briefing = [...(layout.briefing ?? []), ...(layout.personBriefing ?? [])].filter(
    (key) => typeof key === 'string',
  );
  return [...formats, ...keyFaults(layout, { briefing })];
}

function refuseOptions(faults: readonly ConfigFault[]): void {
  if (faults.length > 0) refuseArgument('options', faults.map(faultInWords).join('; '));
}

export function setUp(store: FileStore, options: WorkspaceOptions, layouts: readonly Layout[]): Setup {
  const { layout: chosen, ...rest } = options;
  const entries = Object.entries(typeof chosen === 'object' ? rest : options).filter(
    ([, value]) => value !== undefined,
  );
  const given = entries.length === 0 ? { config: {}, faults: [] } : checkConfig(Object.fromEntries(entries));
  refuseOptions(given.faults);
  if (typeof chosen === 'object') refuseOptions(layoutFaults(chosen));
  const text = store.read(CONFIG_PATH);
  const saved = typeof text === 'string' ? readConfig(text) : { config: {}, findings: [] };
  const findings = text instanceof Error ? [unreadable(CONFIG_PATH, text)] : saved.findings;
  const taken: readonly string[] | undefined = typeof chosen === 'object' ? chosen.settings : undefined;
  const applied = Object.entries(saved.config).filter(([key]) => taken?.includes(key) ?? true);
  const config: WorkspaceConfig = { ...Object.fromEntries(applied), ...given.config };

  const named = typeof chosen === 'object' ? chosen : layouts.find(({ name }) => name === config.layout);
  const all = (named ? [named] : layouts).map((layout) => withConfig(layout, config));
  const found = named ? all : all.filter((layout) => !layout.isFallback && isDetected(layout, store, config));
  const candidates = found.length > 0 ? found : all.filter(({ isFallback }) => isFallback);

  const [only] = candidates.length === 1 ? candidates : [];
  if (only) refuseOptions(keyFaults(only, given.config));
  // A caller's own layout may share a root, and so a blackboard.json, with a shipped one.
  const faults = only ? keyFaults(only, config) : [];
  if (typeof text === 'string' && typeof chosen !== 'object') findings.push(...locateFaults(text, faults));
  const wrong = new Set(faults.map(({ keys }) => keys[0] === 'options' && keys[1]));
  if (config.options)
    config.options = Object.fromEntries(Object.entries(config.options).filter(([key]) => !wrong.has(key)));
  return { config, candidates, isCertain: found.length === 1, findings };
}

/** Why a workspace has no layout. */
export function layoutFault(candidates: readonly Layout[]): Finding {
  if (candidates.length > 1) {
    const message = `These files match more than one layout: ${listed(candidates.map(({ name }) => name))}. Name the right one as "layout" in ${CONFIG_PATH}.`;
    return { code: 'ambiguous-layout', message };
  }
  const message = `These files match no layout: there is no STATUS.md with a task table, no ops/STATE.md, no MIGRATION-MAP.md and no folder with a role.md. Create a workspace with \`blackboard init\`, or name your files in ${CONFIG_PATH}, as in { "paths": { "status": ["TASKS.md"] } }.`;
  return { code: 'unknown-layout', message };
}
