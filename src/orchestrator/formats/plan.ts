import * as z from 'zod/mini';
import { printHeading } from '../../markdown/print.ts';
import { type Codec, stampCodec, textCodec } from '../../records/codec.ts';
import { defineFormat } from '../../records/define-format.ts';
import type { Finding } from '../../records/diagnostic.ts';
import type { DocumentOf } from '../../records/format.ts';
import { addTo } from '../../records/groups.ts';
import { foldBareLabel, foldName, isBlank } from '../../records/names.ts';
import { readFrontAndBody, sectionPlace } from '../../records/outline/front-and-body.ts';
import { readItems } from '../../records/outline/items.ts';
import { readNumbered } from '../../records/outline/numbered.ts';
import { areKin } from '../ids.ts';
import { overlapInWords, overlappingPairs } from '../scopes/overlap.ts';
import { scopeFault } from '../scopes/pattern.ts';
import { RISKS } from './classification.ts';
import { criteriaUnder, criterion } from './criteria.ts';
import {
  agentsCodec,
  count,
  estimateCodec,
  isWritten,
  list,
  MODES,
  modeCodec,
  oneOf,
  pathsCodec,
  proseCodec,
  snakeKeys,
  splitAgents,
  text,
  wordCodec,
} from './fields.ts';

const PATTERNS = ['parallel', 'sequential', 'hybrid'] as const;

const schemas = {
  files: z.object({ agent: z.string(), paths: list, mode: oneOf(MODES) }),
  stages: z.object({
    number: z.string(),
    name: z.string(),
    agents: list,
    inputs: list,
    outputs: list,
    parallel: z.nullable(z.boolean()),
    estimatedSteps: count,
    exitCriteria: text,
  }),
  checkpoints: z.object({ text: z.string() }),
  criteria: criterion,
};

const schema = z.object({
  runId: text,
  createdAt: text,
  pattern: oneOf(PATTERNS),
  agentCount: count,
  estimatedSteps: count,
  risk: oneOf(RISKS),
  summary: text,
  task: text,
  rollback: text,
});

export type PlanDocument = DocumentOf<'run-plan', typeof schemas, z.output<typeof schema>>;
export type Stage = PlanDocument['stages'][number];

/** One path that the plan lets one agent write. */
interface Grant {
  agent: string;
  path: string;
  row: PlanDocument['files'][number];
}

const yesCodec: Codec<boolean> = {
  read(written) {
    if (/^\W*(?:yes|true|parallel)\b/i.test(written)) return true;
    return /^\W*(?:no|false|sequential)\b/i.test(written) ? false : null;
  },
  write: (value) => (value ? 'yes' : 'no'),
};

/** A row with no mode is one to write, as the table is about what may be touched. */
export function grantsOf({ files }: PlanDocument): Grant[] {
  return files
    .filter(({ mode }) => mode !== 'read')
    .flatMap((row) =>
      splitAgents(row.agent).flatMap((agent) => [...new Set(row.paths)].map((path) => ({ agent, path, row }))),
    );
}

/** Each stage's agents. `implementer` stands for `implementer-A` and `implementer-B` where only those have rows. */
export function castOf({ stages, files }: PlanDocument): Map<Stage, string[]> {
  const staged = new Set(stages.flatMap(({ agents }) => agents.map(foldName)));
  const rows = new Map(files.flatMap(({ agent }) => splitAgents(agent).map((id) => [foldName(id), id])));
  const unstaged = [...rows].filter(([id]) => !staged.has(id));
  const meant = (name: string): string[] => {
    const copies = rows.has(foldName(name)) ? [] : unstaged.filter(([id]) => id.startsWith(`${foldName(name)}-`));
    return copies.length === 0 ? [name] : copies.map(([, id]) => id);
  };
  return new Map(stages.map((stage) => [stage, stage.agents.flatMap(meant)]));
}

function* checkScopes({ doc }: { doc: PlanDocument }): Generator<Finding> {
  for (const row of doc.files) {
    for (const message of row.paths.flatMap((path) => scopeFault(path) ?? []))
      yield { code: 'invalid-scope', message, at: row, field: 'paths' };
  }
  const stagesOf = new Map<string, Stage[]>();
  for (const [stage, agents] of castOf(doc)) {
    for (const agent of new Set(agents.map(foldName))) addTo(stagesOf, agent, stage);
  }
  const placesOf = ({ agent }: Grant): Stage[] =>
    stagesOf.get(foldName(agent).split('.')[0] ?? '') ?? stagesOf.get(foldName(agent)) ?? [];
  const shared = (a: Grant, b: Grant): Stage | undefined => placesOf(a).find((stage) => placesOf(b).includes(stage));
  const isUnplaced = (grant: Grant): boolean => placesOf(grant).length === 0 && doc.pattern !== 'sequential';
  const mayClash = (a: Grant, b: Grant): boolean =>
    !areKin(a.agent, b.agent) && (shared(a, b) !== undefined || isUnplaced(a) || isUnplaced(b));
  for (const [a, b, found] of overlappingPairs(grantsOf(doc), mayClash)) {
    const stage = shared(a, b);
    const when = stage ? `are both in stage ${stage.number}` : 'may work at the same time';
    yield {
      code: 'scope-overlap',
      // Agents that take turns may share files, one lock after the other.
      severity: stage?.parallel === false ? 'warning' : 'error',
      message: `${a.agent} and ${b.agent} ${when}, and ${overlapInWords(a.path, b.path, found)}. Narrow one of the scopes, or put the agents in different stages.`,
      at: b.row,
      record: `${a.agent} ${b.agent}`,
      field: 'paths',
      related: [{ message: `The scope of ${a.agent}.`, at: a.row }],
    };
  }
}

function* checkStages({ doc }: { doc: PlanDocument }): Generator<Finding> {
  if (doc.stages.length === 0 && doc.source.trim() !== '') {
    const message = 'No stages were found. Give each a heading such as "### Stage 1 — Design", with an "Agents:" line.';
    yield { code: 'no-stages', severity: 'warning', message };
  }
  for (const stage of doc.stages.filter(({ agents }) => agents.length === 0)) {
    const message = `Stage ${stage.number} names no agents. List them in a line such as "- Agents: implementer".`;
    yield { code: 'missing-field', severity: 'warning', message, at: stage, field: 'agents' };
  }
}

/** plan/PLAN.md: the stages, and the paths that each agent may write. */
export const PlanFile = /* @__PURE__ */ defineFormat({
  kind: 'run-plan',
  title: 'Execution Plan',
  records: {
    files: {
      schema: schemas.files,
      key: 'agent',
      repeats: true,
      noun: 'agent',
      columns: {
        agent: ['Agent', 'Agents', 'Agent ID', 'Owner'],
        paths: ['Allowed paths', 'Paths', 'Files', 'Allowed files', 'File scope', 'Scope'],
        mode: ['Mode', 'Access'],
      },
      codecs: { paths: pathsCodec, mode: modeCodec },
      holds: (has) => has('agent') && has('paths'),
      defaults: { mode: 'write' },
    },
    stages: {
      schema: schemas.stages,
      key: 'number',
      noun: 'stage',
      reader: readNumbered(['Stage', 'Phase'], 3),
      section: { match: (heading) => (heading === 'stages' ? 'certain' : null) },
      columns: {
        agents: ['Agents', 'Agent'],
        inputs: ['Inputs', 'Input'],
        outputs: ['Outputs', 'Output'],
        parallel: ['Parallelism within stage', 'Parallelism'],
        exitCriteria: ['Exit criteria', 'Exit'],
      },
      codecs: {
        name: textCodec,
        agents: agentsCodec,
        inputs: pathsCodec,
        outputs: pathsCodec,
        parallel: yesCodec,
        estimatedSteps: estimateCodec,
      },
    },
    checkpoints: {
      schema: schemas.checkpoints,
      reader: readItems({
        groupOf: (title, within) => (/checkpoints?$/.test(foldBareLabel(title)) ? 'checkpoints' : within),
        prose: 'paragraphs',
        read: (item) => (isBlank(item) ? null : { text: item }),
        print: (slots) => slots.text ?? '',
        home: () => ({ group: 'checkpoints', opening: ['## Human-in-Loop Checkpoints'], marker: '1. ' }),
      }),
    },
    criteria: criteriaUnder('Success Criteria'),
  },
  fields: {
    schema,
    frontMatter: true,
    columns: snakeKeys(schema),
    codecs: {
      createdAt: stampCodec,
      pattern: wordCodec('pattern', PATTERNS),
      risk: wordCodec('risk', RISKS),
      agentCount: estimateCodec,
      estimatedSteps: estimateCodec,
      summary: proseCodec,
      task: proseCodec,
      rollback: proseCodec,
    },
    reader: readFrontAndBody({
      places: (page) => ({
        summary: sectionPlace(page, 'Executive Summary', /^(?:executive )?summary$/),
        task: sectionPlace(page, 'Task', /^task$/),
        rollback: sectionPlace(page, 'Rollback Plan', /^rollback(?: plan)?$/),
      }),
    }),
  },
  frame: (title, { summary, task, criteria }) =>
    [
      printHeading(1, title),
      summary && '## Executive Summary',
      task && '## Task',
      '## Stages',
      '## File Plan',
      '| Agent | Allowed paths | Mode |\n|---|---|---|',
      criteria?.length && '## Success Criteria',
    ]
      .filter(Boolean)
      .join('\n\n')
      .concat('\n'),
  nothingFound: {
    code: 'no-file-plan',
    message:
      'No file plan was found, so no agent may write. Add a table with the columns Agent, Allowed paths and Mode.',
  },
  checks: [checkScopes, checkStages],
  lints: [isWritten],
});
