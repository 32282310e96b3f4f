// The paths that blackboard.json gives an agent by `owns` globs.
import type { WorkspaceConfig } from './config.ts';
import { isGlob, liesIn } from './glob.ts';

/** The folders and name before a glob's first wildcard. */
export function fixedStart(glob: string): string {
  const names = glob.split('/');
  const wild = names.findIndex(isGlob);
  return wild === -1 ? glob : names.slice(0, wild).join('/');
}

export function ownedGlobs({ agents = [] }: WorkspaceConfig): { name: string; glob: string }[] {
  return agents.flatMap((agent) =>
    typeof agent === 'string' ? [] : (agent.owns ?? []).map((glob) => ({ name: agent.name, glob })),
  );
}

/** Who owns a path. The narrowest glob wins, and equal ones share it. */
export function ownersByGlob(config: WorkspaceConfig, path: string): string[] {
  const matching = ownedGlobs(config).filter(({ glob }) => liesIn(glob, path));
  const longest = matching.reduce((most, { glob }) => Math.max(most, fixedStart(glob).length), 0);
  return matching.filter(({ glob }) => fixedStart(glob).length === longest).map(({ name }) => name);
}
