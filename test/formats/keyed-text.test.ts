import { DecisionsFile, FindingsFile, InsightsFile, RequestsFile, StateFile } from 'blackboard-md';
import { describe, expect, test } from 'vitest';
import { by, run, SHAPES, sample } from './workspace-samples.ts';

const TEXTS = [
  ...[
    'a | b',
    'one\ntwo',
    '# Title\n\n- item',
    'Ship — done',
    'Ship (open)',
    '[high] load',
    '2026-04-01 launch',
    'Launch (2026-04-01)',
  ],
  ...[
    'R7 is late',
    'a → b: c',
    '@ann: hi',
    'x\n**Status:** done',
    '<!-- hidden',
    '```js',
    'C#',
    '**bold** end',
    'a | **Date:** b',
    'ends:',
    '$& \\|',
    'Summary',
  ],
];

// Each writes a text, and gives what the file then holds in its place.
const WRITERS = {
  insights: (source, text) =>
    InsightsFile.parse(run(InsightsFile, 'add', source, { to: 'all', text }, by('ads'))).entries[2].text,
  requests: (source, text) =>
    RequestsFile.parse(run(RequestsFile, 'add', source, { to: 'seo', text }, by('ads'))).requests[2].text,
  state: (source, now) => {
    const added = run(StateFile, 'setState', source, { now }, by('Data Scout'));
    const [changed, , last] = StateFile.parse(
      run(StateFile, 'setState', added, { now, blockedBy: now }, by('seo')),
    ).agents;
    return changed.now === last.now && changed.blockedBy === last.now ? last.now : [changed, last];
  },
  decisions: (source, text) => {
    const asked = run(DecisionsFile, 'ask', source, text, by('ads'));
    const { question, answer } = DecisionsFile.parse(run(DecisionsFile, 'answer', asked, 'D3', text, by('Operator')))
      .decisions[2];
    return question === answer ? answer : [question, answer];
  },
  findings: (source, text) =>
    FindingsFile.parse(run(FindingsFile, 'report', source, { text }, by('ads'))).findings[2].text,
};

describe.each(Object.keys(WRITERS))('%s', (kind) => {
  test.each(SHAPES)('text stays text in %s', (shape) => {
    const write = (text) => {
      try {
        return WRITERS[kind](sample(kind, shape), text);
      } catch (error) {
        return error.message;
      }
    };
    expect(TEXTS.map(write)).toEqual(TEXTS);
  });
});
