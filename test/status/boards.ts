import { StatusFile } from 'blackboard-md';
import { by, errorsOf, fixture, lines, swap, table } from '../support.ts';

export const release = fixture('status/release.md');

export const HEADER = 'ID | Task | Status | Owner | Depends on';

/** A board with no log. */
export const bare = (...rows) => table(HEADER, ...rows);

/** A board with a log of one entry, newest first. */
export const board = (...rows) =>
  bare(...rows) + lines('', '## Log', '', '_Newest at top._', '', '- 2026-03-02 09:00 − File initialized.');

/** The board with these entries, given newest first, at the top of its log. */
export const logged = (text, ...entries) =>
  swap(text, '\n- 2026', `\n${entries.map((entry) => `- 2026-03-02 09:30 − ${entry}\n`).join('')}- 2026`);

/** The line that an operation adds to such a log. */
export const entry = (text) => `+- 2026-03-02 10:00 − ${text}`;

export const handErrors = (before, after, actor, more) => errorsOf(StatusFile, before, after, by(actor, more));

export const ids = (tasks) => tasks.map(({ id }) => id);

export const summary = (text, format = StatusFile) =>
  format.parse(text).tasks.map(({ id, title, status, owner, dependsOn }) => [id, title, status, owner, dependsOn]);
