import { DecisionsFile, FindingsFile, InsightsFile, RequestsFile, StateFile } from 'blackboard-md';
import { AGENTS, sentence, stampAt } from './documents.ts';
import { benchFormats } from './format-suite.ts';
import { randomSource } from './harness.ts';

const actor = 'Codex';
const context = { actor, now: '2027-01-01T09:00:00Z' };

/** A file of `size` records, each printed from its number, date, an agent and a sentence. */
const file = (opening, print) => (size, seed) => {
  const random = randomSource(seed);
  const records = Array.from({ length: size }, (_, index) =>
    print(index + 1, stampAt(index).slice(0, 10), AGENTS[random(AGENTS.length)], sentence(random, 4 + random(8))),
  );
  return `# Title\n\n${opening}${records.join('\n')}\n`;
};

const table = (headers, cells) =>
  file(
    `| ${headers.join(' | ')} |\n|${'---|'.repeat(headers.length)}\n`,
    (...record) => `| ${cells(...record).join(' | ')} |`,
  );

const ask = (text) => DecisionsFile.ask(text, 'Which font?', context);

benchFormats(
  'Insights, requests, state, decisions and findings',
  [
    {
      name: 'Insights',
      format: InsightsFile,
      make: file('', (_, date, agent, text) => `- ${date} ${agent} → Builder, Planner: ${text}`),
      operate: (text) => InsightsFile.add(text, { to: 'all', text: 'The cache is cold.' }, context),
    },
    {
      name: 'Requests',
      format: RequestsFile,
      make: table(['ID', 'Date', 'From', 'To', 'Request', 'Due', 'Status'], (n, date, agent, text) => [
        `R${n}`,
        date,
        'Lead',
        n === 1 ? actor : agent,
        text,
        date,
        'open',
      ]),
      operate: (text) => RequestsFile.setStatus(text, 'R1', 'done', context),
    },
    {
      name: 'State',
      format: StateFile,
      make: table(['Agent', 'Now', 'Blocked by', 'Updated'], (n, date, _, text) => [
        n === 1 ? actor : `worker-${n}`,
        text,
        '',
        date,
      ]),
      operate: (text) => StateFile.setState(text, { now: 'Testing refunds' }, context),
    },
    {
      name: 'Decisions',
      format: DecisionsFile,
      make: table(['ID', 'Date', 'From', 'Question', 'Answer', 'Answered'], (n, date, agent, text) => [
        `D${n}`,
        date,
        agent,
        `${text}?`,
        'Yes',
        date,
      ]),
      operate: ask,
    },
    {
      name: 'Decisions, headings',
      format: DecisionsFile,
      make: file(
        '',
        (n, date, _, text) =>
          `## ADR-${n}: ${text}\n\n**Date:** ${date}\n**Decision:** ${text}\n\nBecause of ${text}.\n`,
      ),
      operate: ask,
    },
    {
      name: 'Findings',
      format: FindingsFile,
      make: table(['ID', 'Date', 'Component', 'Severity', 'Finding', 'Status'], (n, date, _, text) => [
        `F${n}`,
        date,
        'checkout',
        'high',
        text,
        'open',
      ]),
      operate: (text) => FindingsFile.resolve(text, 'F1', context),
    },
  ].map((given) => ({ ...given, actor })),
);
