// The edits across files, and the end-of-session check. The layout holds the steps; here their input is checked.
import { applyEdits, modify } from 'jsonc-parser';
import * as z from 'zod/mini';
import { isEveryone } from '../formats/agents.ts';
import type { Context, Situation } from '../records/context.ts';
import { listed, quote, refuse } from '../records/diagnostic.ts';
import { sameName } from '../records/names.ts';
import { agentName, argument, filledText } from '../records/validate.ts';
import { inFile } from './diagnostics.ts';
import { CONFIG_PATH } from './governed.ts';
import type { Agent, Duty, Layout, PathFinding, WorkspaceFile } from './layout.ts';
import { type Area, configEntry, readArea } from './scaffold/answers.ts';
import type { FileStore } from './store.ts';
import type { Transaction } from './transaction.ts';
import type { Workspace } from './workspace.ts';

/** What a session leaves behind. Each layout takes some of these, and refuses the others. */
export interface SessionEnd {
  plan?: string;
  handoff?: string;
  state?: { now: string; blockedBy?: string | null };
  /** The new status of the actor's own requests, by id. */
  requests?: Readonly<Record<string, 'open' | 'in_progress' | 'done' | 'blocked' | 'declined'>>;
  insights?: readonly { to: string | readonly string[]; text: string }[];
  /** Questions for a person. */
  questions?: readonly string[];
  /** What to remember. It is added to what is there. */
  memory?: string;
  /** The coordinator's summary for the person. */
  dashboard?: { phase?: string; progress?: string; decisions?: string; blockers?: string };
  /** What the session did. With `wokeAt`, the entry has both its start and its end. */
  log?: string | { action: string; wokeAt?: Date | string | number };
}

export interface Directive {
  /** One agent, several, or `all`. */
  to: string | readonly string[];
  text: string;
  /** YYYY-MM-DD. */
  due?: string;
}

const directiveSchema = z.strictObject({
  to: z.array(agentName).check(z.minLength(1)),
  text: filledText,
  due: z.optional(z.iso.date()),
});

function unsupported({ name }: Layout, what: string, step: string): never {
  return refuse({ code: 'invalid-argument', message: `The ${name} layout has no place for ${what}. ${step}.` });
}

export function endSession(change: Transaction, session: SessionEnd, context: Context): void {
  const layout = change.workspace.requireLayout();
  const steps = layout.session ?? {};
  const parts = argument(z.record(z.string(), z.unknown()), session, 'session');
  const given = Object.keys(parts).filter((name) => parts[name] !== undefined);
  const advice = `Give some of: ${listed(Object.keys(steps))}`;
  for (const name of given) if (!Object.hasOwn(steps, name)) unsupported(layout, quote(name), advice);
  if (given.length === 0) refuse({ code: 'invalid-argument', message: `There is nothing to write back. ${advice}.` });
  const actor = change.workspace.requireAgent(context.actor).name;
  for (const [name, step] of Object.entries(steps))
    if (given.includes(name)) step(change, parts[name] as never, { ...context, actor });
}

/** The names as the workspace spells them, each once, with `all` as every agent but the actor. */
export function addressed(workspace: Workspace, to: readonly string[], actor: string): string[] {
  const others = (): string[] => workspace.agents.flatMap(({ name }) => (sameName(name, actor) ? [] : name));
  const names = to.flatMap((name) => {
    if (isEveryone(name)) return others();
    return workspace.isPerson(name) ? name : workspace.requireAgent(name).name;
  });
  if (names.length === 0)
    refuse({ code: 'unknown-agent', message: 'There is no other agent yet. Address one by name.' });
  return [...new Set(names)];
}

export function assign(change: Transaction, directive: Directive, context: Context): void {
  const { workspace } = change;
  const layout = workspace.requireLayout();
  const { to, ...rest } = argument(directiveSchema, { ...directive, to: [directive?.to].flat() }, 'directive');
  const names = addressed(workspace, to, context.actor);
  const step = layout.assign ?? unsupported(layout, 'a directive', 'Give the layout an assign step');
  step(change, { ...rest, to: names }, context);
}

export function addAgent(change: Transaction, answers: unknown, context: Context): void {
  const { workspace } = change;
  const layout = workspace.requireLayout();
  const step = layout.addAgent ?? unsupported(layout, 'a new agent', 'Start the agent under any name');
  const area = readArea(answers);
  const owner = layout.agents?.card ? workspace.ownerOf(`${area.folder}/-`) : null;
  if (workspace.agent(area.name) || workspace.isPerson(area.name) || owner !== null) {
    const found = owner ? `The folder ${area.folder}/ belongs to ${owner}` : `The name ${quote(area.name)} is taken`;
    refuse({ code: 'duplicate-agent', message: `${found}. Choose another name and folder.` });
  }
  if (workspace.config.agents !== undefined || area.paths.length > 0) listInConfig(change, area);
  step(change, area, context);
}

function listInConfig(change: Transaction, area: Area): void {
  const { workspace } = change;
  const text = workspace.text(CONFIG_PATH) ?? '{}\n';
  const isListed = workspace.config.agents !== undefined;
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length };
  const entry = configEntry(area, workspace.layout?.agents?.card !== undefined);
  const known = workspace.agents.map(({ name, folder }) => (folder === null ? name : { name, folder }));
  const [keys, value] = isListed ? [['agents', -1], entry] : [['agents'], [...known, entry]];
  change.write(CONFIG_PATH, applyEdits(text, modify(text, keys, value, { formattingOptions })));
}

function* dutiesOf(workspace: Workspace, name: string): Generator<[Duty, WorkspaceFile<never>, Agent]> {
  if (workspace.isPerson(name)) return;
  const agent = workspace.requireAgent(name);
  for (const duty of workspace.requireLayout().duties ?? []) {
    if (duty.roles && !duty.roles.includes(agent.role ?? '')) continue;
    for (const file of workspace.files<never>(duty.file, agent.name)) yield [duty, file, agent];
  }
}

export function dutyPaths(workspace: Workspace, name: string): string[] {
  return [...new Set(Array.from(dutiesOf(workspace, name), ([, { path }]) => path))];
}

export function owed(workspace: Workspace, earlier: FileStore, name: string, context: Situation): PathFinding[] {
  return [...dutiesOf(workspace, name)].flatMap(([duty, after, agent]) => {
    const text = earlier.read(after.path);
    const before = typeof text === 'string' ? workspace.file<never>(after.path, text) : null;
    return inFile(after.path, duty.check({ before, after, agent, context }));
  });
}
