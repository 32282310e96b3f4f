import { LogFile, StatusFile } from 'blackboard-md';
import { board, log } from './documents.ts';
import { benchFormats } from './format-suite.ts';

const actor = 'Codex';
const context = { actor, now: '2027-01-01T09:00:00Z' };
const lastId = (text) => /T\d+/.exec(text.slice(text.lastIndexOf('\n| T')))[0];
const status = { format: StatusFile, actor, operate: (text) => StatusFile.claim(text, lastId(text), context) };

benchFormats('Boards and logs', [
  { ...status, name: 'Board', make: board },
  { ...status, name: 'Board, brackets', make: (size, seed) => board(size, seed, true) },
  ...['bullets', 'headings', 'table', 'lines'].map((shape) => ({
    name: `Log, ${shape}`,
    format: LogFile,
    actor,
    make: (size, seed) => log(size, seed, shape),
    operate: (text) => LogFile.append(text, 'Checked the refund page.', context),
  })),
]);
