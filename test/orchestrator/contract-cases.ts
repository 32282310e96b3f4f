// The formats of a run, for the contract suite.
import {
  AgentDefinitionFile,
  AgentStatusFile,
  AnswersFile,
  ClassificationFile,
  LocksFile,
  MessageFile,
  PlanFile,
  QuestionFile,
  QuestionIndexFile,
  ReviewFile,
  SkillFile,
  StepsFile,
  TaskFile,
  TestResultsFile,
} from 'blackboard-md/orchestrator';
import { fixture } from './support.ts';

const as = (actor) => ({ actor, now: '2026-03-04T10:00:00Z', timeZone: 'UTC' });
const [parallel, sequential, hybrid] = ['parallel', 'sequential', 'hybrid'].map(fixture);

const write = (format, name, args, read, actor = 'supervisor') => ({
  name,
  actor,
  read,
  run: (text, value) => format[name](text, ...args(value), as(actor)),
});
const update = (format, change, read) =>
  write(format, 'update', (value) => [(draft) => void change(draft, value)], read);

function forbidden(format, code, actor, change) {
  const byHand = (text) => {
    const draft = format.parse(text);
    change(draft);
    return format.serialize(draft);
  };
  return { code, actor, byHand, run: (text) => format.update(text, (draft) => void change(draft), as(actor)) };
}

const set = (record, values) => record && Object.assign(record, values);
const LOG = '\n## Log\n\n[2026-03-02T09:00:00Z] planning — supervisor: Run created.\n';

export const RUN_CASES = [
  {
    format: TaskFile,
    shapes: { 'front matter': parallel['task.md'] + LOG },
    writes: [
      write(
        TaskFile,
        'setStatus',
        (note) => ['reviewing', note],
        (doc) => doc.log.at(-1).text.replace('supervisor: ', ''),
      ),
    ],
    refusals: [
      forbidden(TaskFile, 'invalid-transition', 'supervisor', (draft) => set(draft, { status: 'complete' })),
      forbidden(TaskFile, 'human-only', 'supervisor', (draft) => set(draft, { status: 'aborted' })),
      forbidden(TaskFile, 'log-rewritten', 'supervisor', (draft) => draft.log.pop()),
    ],
  },
  {
    format: PlanFile,
    shapes: { stages: parallel['plan/PLAN.md'] },
    writes: [
      update(
        PlanFile,
        (draft, name) => set(draft.stages[0], { name }),
        (doc) => doc.stages[0].name,
      ),
      update(
        PlanFile,
        (draft, exitCriteria) => draft.stages.push({ number: '3', name: 'Ship', agents: ['tester'], exitCriteria }),
        (doc) => doc.stages[2].exitCriteria,
      ),
      update(
        PlanFile,
        (draft, text) => draft.checkpoints.push({ text }),
        (doc) => doc.checkpoints.at(-1).text,
      ),
    ],
    refusals: [forbidden(PlanFile, 'scope-overlap', 'supervisor', (draft) => draft.files[2].paths.push('**/*.md'))],
  },
  {
    format: ClassificationFile,
    shapes: { lines: sequential['plan/CLASSIFICATION.md'] },
    writes: [update(ClassificationFile, (draft) => set(draft, { risk: 'high' }))],
    refusals: [],
  },
  {
    format: StepsFile,
    shapes: { steps: sequential['plan/fix-steps.md'] },
    writes: [
      update(
        StepsFile,
        (draft, action) => set(draft.steps[1], { action }),
        (doc) => doc.steps[1].action,
      ),
    ],
    refusals: [],
  },
  {
    format: LocksFile,
    shapes: { 'spread JSON': hybrid['locks/locks.json'], 'a line each': parallel['locks/locks.json'] },
    writes: [
      update(
        LocksFile,
        (draft, agent) => set(draft.locks[0], { agent: agent.trim() }),
        (doc) => doc.locks[0].agent,
      ),
      update(LocksFile, (draft) => draft.locks.shift()),
    ],
    refusals: [
      forbidden(LocksFile, 'lock-conflict', 'supervisor', (draft) =>
        draft.locks.push({ path: 'src/**', agent: 'tester' }),
      ),
      forbidden(LocksFile, 'not-supervisor', 'tester', (draft) => draft.locks.pop()),
    ],
  },
  {
    format: AgentStatusFile,
    shapes: { log: parallel['status/implementer-A.md'] },
    writes: [
      write(
        AgentStatusFile,
        'heartbeat',
        (note) => [{ note }],
        (doc) => doc.log.at(-1).text,
      ),
      write(
        AgentStatusFile,
        'heartbeat',
        (progress) => [{ progress }],
        (doc) => doc.progress,
      ),
    ],
    refusals: [],
  },
  {
    format: MessageFile,
    shapes: { assignment: parallel['messages/to-implementer-A.md'].replace(/ Do not edit.*/, '') },
    writes: [
      update(MessageFile, (draft) => draft.scope.splice(1, 0, { paths: ['src/a.ts'], mode: 'write' })),
      write(MessageFile, 'relay', (note) => [note]),
    ],
    refusals: [
      forbidden(MessageFile, 'invalid-scope', 'supervisor', (draft) => set(draft.scope[0], { paths: ['../x'] })),
    ],
  },
  {
    format: QuestionFile,
    shapes: { pending: hybrid['hil/QUESTION-2.md'] },
    writes: [
      {
        ...write(
          QuestionFile,
          'answer',
          (text) => [{ text }],
          (doc) => doc.answer,
          'Operator',
        ),
        isBody: true,
      },
    ],
    refusals: [forbidden(QuestionFile, 'human-only', 'supervisor', (draft) => set(draft, { status: 'answered' }))],
  },
  {
    format: QuestionIndexFile,
    shapes: { table: hybrid['hil/INDEX.md'] },
    writes: [
      update(
        QuestionIndexFile,
        (draft, answer) => set(draft.questions[1], { answer }),
        (doc) => doc.questions[1].answer,
      ),
    ],
    refusals: [],
  },
  {
    format: AnswersFile,
    shapes: { headings: hybrid['hil/ANSWERS.md'] },
    writes: [
      write(
        AnswersFile,
        'append',
        (text) => [text],
        (doc) => doc.log.at(-1).text,
      ),
    ],
    refusals: [forbidden(AnswersFile, 'log-rewritten', 'supervisor', (draft) => draft.entries.pop())],
  },
  {
    format: ReviewFile,
    shapes: { review: sequential['reviews/REVIEW.md'] },
    writes: [
      update(
        ReviewFile,
        (draft, text) => draft.findings.splice(1, 0, { severity: 'comment', location: 'a.ts:1', text }),
        (doc) => doc.findings[1].text,
      ),
      update(
        ReviewFile,
        (draft, details) => set(draft.checks[0], { details }),
        (doc) => doc.checks[0].details,
      ),
    ],
    refusals: [
      forbidden(ReviewFile, 'failed-check', 'reviewer', (draft) => set(draft.checks[0], { result: 'fail' })),
      forbidden(ReviewFile, 'blocking-finding', 'reviewer', (draft) =>
        draft.findings.unshift({ severity: 'blocking', text: 'It leaks.' }),
      ),
    ],
  },
  {
    format: TestResultsFile,
    shapes: { line: sequential['artifacts/tests/RESULTS.md'] },
    writes: [
      update(
        TestResultsFile,
        (draft, details) => draft.checks.push({ name: 'e2e', result: 'fail', details }),
        (doc) => doc.checks[1].details,
      ),
    ],
    refusals: [],
  },
  ...[SkillFile, AgentDefinitionFile].map((format) => ({
    format,
    shapes: { 'front matter': hybrid['skills/csv-to-json/SKILL.md'] },
    writes: [
      update(
        format,
        (draft, description) => set(draft, { description }),
        (doc) => doc.description,
      ),
    ],
    refusals: [forbidden(format, 'missing-field', 'supervisor', (draft) => set(draft, { name: null }))],
  })),
];
