import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LogFile, StatusFile } from 'blackboard-md';
import { sandbox } from '../git/sandbox.ts';
import { contentOf, pairOf } from '../merge/pairs.ts';
import { board, log } from './documents.ts';
import { atMost, inputsOf, ms, printTable, race, SIZES } from './harness.ts';

const context = (actor) => ({ actor, now: '2027-01-01T09:00:00Z' });
const everyRow = (text, edit) => text.replace(/^\| T\d+ .*$/gm, edit);
const prose = (size, seed) => Array.from({ length: size }, (_, index) => `Line ${(index * seed) % 50}.\n`).join('');
const withProse = (size, seed) => `${board(2, seed)}\n## Rules\n\n${prose(size, seed)}`;

const cases = {
  'Board, one claim on each side': [
    StatusFile,
    board,
    (text, size) => [0, 1].map((back) => StatusFile.claim(text, `T${size - back}`, context(`Agent ${back}`)).text),
  ],
  'Board, every row changed on both sides': [
    StatusFile,
    board,
    (text) => [
      everyRow(text, (row) => row.replace(/^\| T\d+ \|/, '$& New')),
      everyRow(text, (row) => row.replaceAll(' |', '  |')),
    ],
  ],
  'Board, every row in conflict': [
    StatusFile,
    board,
    (text) => ['A', 'B'].map((word) => everyRow(text, (row) => row.replace(/^\| T\d+ \|/, `$& ${word}`))),
  ],
  'Log, doubled on both sides': [
    LogFile,
    (size, seed) => log(size, seed, 'bullets'),
    (text) =>
      ['A', 'B'].map((word) => text + text.slice(7).replaceAll('- 2026', '- 2027').replaceAll(': ', `: ${word} `)),
  ],
  'Repeating prose, rewritten on both sides': [
    StatusFile,
    withProse,
    (_, size) => [7, 11].map((seed) => withProse(size, seed)),
  ],
};

printTable(
  'Merge, in ms',
  Object.entries(cases).map(([name, [format, make, edit]]) => {
    const times = SIZES.map((size) => {
      const inputs = inputsOf(make, size).map((base) => [base, ...edit(base, size)]);
      return race({ merge: (texts) => format.merge(...texts) }, inputs, 300).merge;
    });
    const columns = Object.fromEntries(SIZES.map((size, index) => [size, ms(times[index])]));
    return {
      Case: name,
      ...Object.fromEntries(Object.entries(columns).map(([size, time]) => [`${size} records`, time])),
      'Ten times the input': atMost(times[2] / times[1], 13),
    };
  }),
);

const box = sandbox();
const folder = box.repository();
const byGit =
  (...flags) =>
  (pair) => {
    for (const name of ['base', 'ours', 'theirs']) writeFileSync(join(folder.cwd, name), pair[name]);
    const { status, stdout } = folder.attempt('merge-file', '--stdout', ...flags, 'ours', 'base', 'theirs');
    return { ok: status === 0, text: stdout };
  };
const mergers = {
  'blackboard-md': ({ base, ours, theirs }) => StatusFile.merge(base, ours, theirs),
  git: byGit(),
  'git, union': byGit('--union'),
};
const pairs = Array.from({ length: 1000 }, (_, seed) => pairOf(seed + 1));
printTable(
  `${pairs.length} pairs of legal edits, of which ${pairs.filter(({ expected }) => expected === null).length} clash`,
  Object.entries(mergers).map(([name, merge]) => {
    const counts = { 'Clean and right': 0, 'Clean and wrong': 0, 'Real conflict': 0, 'Needless conflict': 0 };
    for (const pair of pairs) {
      const { ok, text } = merge(pair);
      if (ok) counts[contentOf(text) === pair.expected ? 'Clean and right' : 'Clean and wrong']++;
      else counts[pair.expected === null ? 'Real conflict' : 'Needless conflict']++;
    }
    return { Merge: name, ...counts };
  }),
);
box.remove();
