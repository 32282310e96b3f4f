// How far the stages have got, and which artifacts that freezes.
import { foldName } from '../records/names.ts';
import type { Stage } from './formats/plan.ts';
import { closesRun, roleOf } from './ids.ts';
import { asRunPath } from './places.ts';
import type { RunState } from './state.ts';

export interface StageProgress {
  number: string;
  name: string;
  state: 'pending' | 'running' | 'finished';
  /** Those that it waits for, with their children. A reviewer or git coordinator is none of them. */
  agents: string[];
}

const ROLE_FOLDERS: Record<string, string> = {
  architect: 'architecture',
  researcher: 'research',
  tester: 'tests',
  implementer: 'implementation',
};

/** Whether task.md records the stages. A run that only prompts drive shows them through its agents alone. */
export function isRecorded({ task }: RunState): boolean {
  return task !== null && (task.stage !== null || task.finishedStages?.length > 0);
}

function crews(state: RunState): Map<Stage, string[]> {
  const crew = new Map([...state.cast().keys()].map((stage): [Stage, string[]] => [stage, []]));
  const extended = new Set(
    state.agents().flatMap((id) => (id.includes('.') ? [] : foldName(id).replace(/-?[^-]*$/, ''))),
  );
  for (const id of state.agents()) {
    // `tester` needs no agent of that very id once `tester-A` does its work.
    const isStoodFor = extended.has(foldName(id)) && state.stateOf(id) === 'not-started';
    if (!closesRun(id))
      for (const stage of state.stagesOf(id))
        if (!isStoodFor || !hasStandIn(state, id, stage)) crew.get(stage)?.push(id);
  }
  return crew;
}

function hasStandIn(state: RunState, id: string, stage: Stage): boolean {
  const planned = new Set(state.cast().get(stage));
  return state
    .agents()
    .some(
      (other) =>
        !planned.has(other) && foldName(other).startsWith(`${foldName(id)}-`) && state.stagesOf(other).includes(stage),
    );
}

export function progressOf(state: RunState): StageProgress[] {
  const stages = [...crews(state)];
  const hasStarted = (id: string): boolean => state.stateOf(id) !== 'not-started';
  const reached = stages.findLastIndex(([stage, crew]) =>
    crew.some((id) => state.stagesOf(id)[0] === stage && hasStarted(id)),
  );
  const isPastWork = !state.awaitsPlan && !['executing', 'paused-hil', 'aborted', 'error', null].includes(state.status);
  return stages.map(([stage, agents], index) => {
    const isLastOf = (id: string): boolean => state.stagesOf(id).at(-1) === stage;
    let own: StageProgress['state'] = 'pending';
    if (isRecorded(state)) {
      if (state.task?.stage === stage.number) own = 'running';
      if (state.task?.finishedStages.includes(stage.number)) own = 'finished';
    } else if (index <= reached || (isPastWork && agents.length > 0)) {
      const isLeft = (index < reached || isPastWork) && !agents.some((id) => isLastOf(id) && state.isAtWork(id));
      own = isLeft ? 'finished' : 'running';
    }
    if (agents.length === 0 && state.status === 'complete') own = 'finished';
    return { number: stage.number, name: stage.name, state: own, agents };
  });
}

/** The agents that a stage still waits for. One that was done in an earlier stage is not done in this one. */
export function notDone(state: RunState, { number, agents }: StageProgress): string[] {
  return agents.filter((id) => {
    const assigned = state.assignmentOf(id)?.stage;
    const isForAnother = assigned !== number && state.stagesOf(id).some((stage) => stage.number === assigned);
    return state.stateOf(id) !== 'done' || isForAnother;
  });
}

function artifactsOf(state: RunState, stage: Stage): string[] {
  const slug = stage.name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '');
  const roles = (state.cast().get(stage) ?? []).flatMap((id) => ROLE_FOLDERS[roleOf(id) ?? ''] ?? []);
  const folders = [`stage-${stage.number}`, slug, ...roles].filter(Boolean).map((name) => `artifacts/${name}/`);
  const outputs = stage.outputs.flatMap((path) => asRunPath(path) ?? []);
  return [...folders, ...outputs.filter((path) => /^artifacts\/[^*]/.test(path))];
}

/** The paths inside the run that each stage hands on, and whether they are frozen. */
export function artifactsByStage(
  state: RunState,
): { number: string; paths: string[]; outputs: string[]; isFrozen: boolean }[] {
  const progress = progressOf(state);
  return [...state.cast().keys()].map((stage, index) => ({
    number: stage.number,
    paths: artifactsOf(state, stage),
    outputs: stage.outputs.flatMap((path) => asRunPath(path) ?? []),
    isFrozen: progress[index]?.state === 'finished',
  }));
}
