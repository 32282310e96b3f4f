// Finds a run among the files, and puts it on the workspace engine.
import { refuse } from '../records/diagnostic.ts';
import { setUp, type WorkspaceOptions } from '../workspace/detect.ts';
import { joinPath, parentOf } from '../workspace/paths.ts';
import type { FileStore } from '../workspace/store.ts';
import { Workspace } from '../workspace/workspace.ts';
import { SUPERVISOR } from './ids.ts';
import { runLayout } from './layout.ts';
import { FILES, POINTER, RUNS_FOLDER, runIdIn } from './places.ts';
import { type RunState, stateOf } from './state.ts';

/** The same settings in the project's blackboard.json apply too, and these override them. */
export interface RunOptions extends Pick<WorkspaceOptions, 'people' | 'levels' | 'words' | 'columns' | 'timeZone'> {
  /** The id of the run to open, in place of the one that CURRENT_RUN names. */
  run?: string;
}

/** A task or a message may well say "do not edit", and may link to files that are yet to be written. */
const LEVELS = { 'generated-file': 'off', 'broken-link': 'warning' } as const;

/** The folder that holds the runs: the files may start at the project's root, or at that folder itself. */
function runsFolder(store: FileStore): string {
  return store.locate(RUNS_FOLDER) === null && store.hasFile(POINTER) ? '' : RUNS_FOLDER;
}

export function pointedRun(store: FileStore): string | null {
  const text = store.read(joinPath(runsFolder(store), POINTER));
  return typeof text === 'string' ? runIdIn(text) : null;
}

/** The run that is asked for or pointed to. Failing that the files' own root, or the latest run. */
export function findRun(store: FileStore, { run }: RunOptions): string {
  if (run !== undefined && runIdIn(run) !== run)
    refuse({
      code: 'invalid-argument',
      message: 'The run is not an id. Give the name of its folder, such as run-20260302-091500.',
    });
  const id = run ?? pointedRun(store);
  if (id !== null) return joinPath(runsFolder(store), id);
  if (store.locate(RUNS_FOLDER) === null && !store.hasFile(POINTER)) return '';
  const latest = store.find(`*/${FILES.task}`, runsFolder(store)).at(-1);
  return latest === undefined ? joinPath(runsFolder(store), 'run') : parentOf(latest);
}

export function openState(store: FileStore, folder: string, { run: _, ...options }: RunOptions): RunState {
  const layout = runLayout(folder);
  const setup = setUp(store, { ...options, layout }, []);
  // The agents and paths of blackboard.json belong to the project's own workspace.
  const { people, words, columns, timeZone, levels } = setup.config;
  const config = { people, words, columns, timeZone, levels: { ...LEVELS, ...levels }, coordinator: SUPERVISOR };
  return stateOf(new Workspace(store, { ...setup, config, candidates: [layout] }), folder);
}
