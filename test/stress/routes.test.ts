// A forbidden change to a row stays forbidden when the row is first hidden, doubled or made unreadable.
import { DecisionsFile, FindingsFile, InsightsFile, RequestsFile, StateFile, StatusFile } from 'blackboard-md';
import { describe, expect, test } from 'vitest';
import { by, errorsOf, fixture, swap } from '../support.ts';

const CHANGES = [
  ['status/release.md', StatusFile, 'in_progress | Builder', 'in_progress | Ann'],
  ['requests/table.md', RequestsFile, 'open', 'done'],
  ['state/table.md', StateFile, 'Auditing titles', 'Idle'],
  ['decisions/table.md', DecisionsFile, 'example.com', 'example.org'],
  ['findings/table.md', FindingsFile, 'round down', 'are fine'],
  ['insights/table.md', InsightsFile, 'most sign-ups', 'no sign-ups'],
];

/** Each gives the steps on the way to the changed file. */
const ROUTES = {
  directly: () => [],
  'through a comment': ({ text, row }) => [swap(text, row, `<!-- ${row} -->`)],
  'through a fence': ({ text, row }) => [swap(text, row, `~~~\n${row}\n~~~`)],
  'through an unclosed comment': ({ text }) => [`<!--\n${text}`],
  'through an empty file': () => [''],
  'by removing the row': ({ text, row }) => [swap(text, `${row}\n`, '')],
  'by doubling the row': ({ text, row, changed }) => [swap(text, row, `${row}\n${changed}`)],
  'through conflict markers': ({ text, row, changed }) => [
    swap(text, row, `<<<<<<< ours\n${row}\n=======\n${changed}\n>>>>>>> theirs`),
  ],
  'through a file that is too deep': ({ text }) => [`${text}\n${'>'.repeat(80)} a\n`],
};

describe.each(CHANGES)('%s', (path, format, old, replacement) => {
  const text = fixture(path);
  const row = text.split('\n').find((line) => line.includes(old));
  const changed = swap(row, old, replacement);

  test.each(Object.entries(ROUTES))('refuses the change %s', (_, route) => {
    const versions = [text, ...route({ text, row, changed }), swap(text, row, changed)];
    const errors = versions.slice(1).flatMap((after, step) => errorsOf(format, versions[step], after, by('Ann')));
    expect(errors).not.toEqual([]);
  });
});
