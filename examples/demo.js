// The main job: read a board that someone else wrote, be told why a claim is refused, then make two minimal edits.
import { readFileSync } from 'node:fs';
import { formatDiagnostics, formatDiff, StatusFile } from 'blackboard-md';

const path = 'STATUS.md';
const now = '2026-03-02T10:30:00Z';
let board = readFileSync(new URL('../fixtures/status/release.md', import.meta.url), 'utf8');

function attempt(title, operation, id, actor) {
  const result = operation(board, id, { actor, now, timeZone: 'UTC' });
  console.log(`\n# ${title}\n`);
  if (result.ok) {
    console.log(formatDiff(board, result.text, { path, context: 0 }).trimEnd());
    board = result.text;
  } else {
    console.log(formatDiagnostics(result.diagnostics, { path, source: board }));
  }
}

console.log(board.trimEnd());
attempt('Codex claims T3 too early', StatusFile.claim, 'T3', 'Codex');
attempt('Builder finishes T2', StatusFile.complete, 'T2', 'Builder');
attempt('Codex claims T3', StatusFile.claim, 'T3', 'Codex');
