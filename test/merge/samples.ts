import { LogFile, StatusFile } from 'blackboard-md';
import { board, lines } from './boards.ts';

/** A file of each format and shape, with lines that may be added to it. `@` stands for a word that is new each time. */
export const SAMPLES = {
  board: {
    format: StatusFile,
    text: `${board(undefined, ['- 2026-03-02 08:30 − Bob: Hello.\n  More.'])}\n## Rules\n\nBe brief.\nBe kind.\n`,
    additions: ['| @ | Ship | pending | | |', '- 2026-03-02 09:00 − Cy: @'],
  },
  'log of headings': {
    format: LogFile,
    text: lines(
      '# Log',
      '',
      '## 2026-03-01 Start',
      '',
      'Body.',
      '',
      '---',
      '',
      '## 2026-03-02 Next',
      '',
      '- one',
      '- two',
    ),
    additions: ['## 2026-03-03 @'],
  },
  'log of rows': {
    format: LogFile,
    text: lines(
      '# Log',
      '',
      '| Date | Agent | Entry |',
      '|---|---|---|',
      '| 2026-03-01 | Ann | One |',
      '| 2026-03-02 | Bob | Two |',
    ),
    additions: ['| 2026-03-03 | Cy | @ |'],
  },
};
