// The few answers that a workspace is made from.
import * as z from 'zod/mini';
import { isEveryone } from '../../formats/agents.ts';
import type { TimeOptions } from '../../records/context.ts';
import { quote, refuse } from '../../records/diagnostic.ts';
import { lazy } from '../../records/lazy.ts';
import { foldName, isBlank, sameName, splitNames } from '../../records/names.ts';
import { agentName, argument } from '../../records/validate.ts';
import { type LayoutName, relativePath, type WorkspaceConfig } from '../config.ts';
import type { Layout } from '../layout.ts';
import { foldPath, selfAndParents } from '../paths.ts';
import { folderName } from '../roster.ts';

export interface AreaAnswers {
  name: string;
  /** The name in lower case with hyphens, unless set. */
  folder?: string;
  /** Such as `builder`, `validator` or `optimizer`. */
  role?: string;
  /** What the agent is responsible for, in words. */
  owns?: string | readonly string[];
  /** What it must never do. */
  never?: string | readonly string[];
  /** Globs outside its folder that only it writes. They go into blackboard.json as `owns`. */
  paths?: readonly string[];
}

export interface ScaffoldAnswers extends TimeOptions {
  layout: LayoutName | Layout;
  goal?: string;
  agents?: readonly (string | AreaAnswers)[];
  coordinator?: string;
  /** The accountable person. */
  person?: string;
  /** The actions that need that person. */
  needsPerson?: readonly string[];
  /** The facts that no agent may make up. */
  neverInvent?: readonly string[];
}

export interface Area {
  readonly name: string;
  readonly folder: string;
  readonly role: string | null;
  readonly owns: string | null;
  readonly never: string | null;
  readonly paths: readonly string[];
}

/** The answers, checked. One that was not given is null or empty. */
export interface Answers {
  readonly goal: string | null;
  readonly areas: readonly Area[];
  readonly coordinator: string | null;
  readonly person: string | null;
  readonly needsPerson: readonly string[];
  readonly neverInvent: readonly string[];
  /** The date of `now`, if that was given. */
  readonly today: string | null;
}

const ONE_NAME = 'must be one name of letters, digits, spaces and hyphens';

const schemas = lazy(() => {
  // A name is read back from a sentence, a cell and a list of addressees.
  const isPlain = (name: string): boolean =>
    /^[\p{L}\p{N}](?:[\p{L}\p{M}\p{N} _.'-]*[\p{L}\p{M}\p{N}])?$/u.test(name) && !/\. | - |__| _/.test(name);
  const isOne = (name: string): boolean => splitNames(name).length === 1 && !isEveryone(name) && !isBlank(name);
  const name = agentName.check(z.refine((text) => isPlain(text) && isOne(text), ONE_NAME));
  // No sentence starts with a person's name, so it may have initials.
  const person = agentName.check(
    z.refine((text) => isPlain(text.replace(/(?<!\p{L})(\p{Lu})\. /gu, '$1 ')) && isOne(text), ONE_NAME),
  );
  // An answer is copied into several folders, and a relative link can be right in only one.
  const text = z.string().check(
    z.trim(),
    z.overwrite((answer) => answer.replace(/\[([^[\]]*)\]\((?![a-z]+:)/gi, '$1 (')),
  );
  const prose = z.optional(z.union([text, z.array(text)]));
  const folder = relativePath.check(
    z.regex(/^(?!\.)[\p{L}\p{M}\p{N}_./\\-]+$/u, 'must be a path of letters, digits and hyphens that is not hidden'),
  );
  const area = z.strictObject({
    name,
    folder: z.optional(folder),
    role: z.optional(name),
    owns: prose,
    never: prose,
    paths: z._default(z.array(relativePath), []),
  });
  const answers = z.strictObject({
    goal: z.optional(text),
    agents: z._default(z.array(z.unknown()), []),
    coordinator: z.nullish(name),
    person: z.nullish(person),
    needsPerson: z._default(z.array(text), []),
    neverInvent: z._default(z.array(text), []),
  });
  return { area, answers };
});

export function readArea(given: unknown): Area {
  const area = argument(schemas().area, typeof given === 'string' ? { name: given } : given, 'agent');
  const [owns = null, never = null] = [area.owns, area.never].map((prose) => [prose ?? []].flat().join('; ') || null);
  const folder = area.folder ?? folderName(area.name);
  return { name: area.name, folder, role: area.role?.toLowerCase() ?? null, owns, never, paths: area.paths };
}

function refuseClashes(areas: readonly Area[], person: string | null): void {
  const names = new Set([foldName(person ?? 'Operator'), 'operator']);
  const folders = new Map(areas.map((area) => [foldPath(area.folder), area]));
  for (const area of areas) {
    const other = selfAndParents(foldPath(area.folder))
      .map((path) => folders.get(path))
      .find((one) => one && one !== area);
    const clash = names.has(foldName(area.name))
      ? 'name of another agent or a person'
      : other && `folder of ${other.name}`;
    if (clash)
      refuse({ code: 'duplicate-agent', message: `${quote(area.name)} would share the ${clash}. Give each its own.` });
    names.add(foldName(area.name));
  }
}

export function readAnswers(given: unknown, today: string | null): Answers {
  const { goal, agents, coordinator, person = null, ...lists } = argument(schemas().answers, given, 'set of answers');
  const areas = agents.map(readArea);
  const named = areas.find(({ name, role }) => (coordinator ? sameName(name, coordinator) : role === 'coordinator'));
  if (coordinator && !named) areas.unshift(readArea(coordinator));
  refuseClashes(areas, person);
  const [needsPerson, neverInvent] = [lists.needsPerson.filter(Boolean), lists.neverInvent.filter(Boolean)];
  return {
    goal: goal || null,
    areas,
    coordinator: named?.name ?? coordinator ?? null,
    person,
    needsPerson,
    neverInvent,
    today,
  };
}

/** An agent as blackboard.json lists it. */
export function configEntry(
  { name, folder, role, paths }: Area,
  hasFolder: boolean,
): NonNullable<WorkspaceConfig['agents']>[number] {
  const more = {
    ...(hasFolder && folder !== folderName(name) && { folder }),
    ...(role && { role }),
    ...(paths.length > 0 && { owns: [...paths] }),
  };
  return Object.keys(more).length === 0 ? name : { name, ...more };
}
