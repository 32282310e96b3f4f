import { readFileSync } from 'node:fs';
import { formatDiagnostics, formatDiff } from 'blackboard-md';
import { Risks } from './risks.js';

const path = 'RISKS.md';
const source = readFileSync(new URL(path, import.meta.url), 'utf8');

function show(title, result) {
  const report = result.ok
    ? formatDiff(source, result.text, { path, context: 0 })
    : formatDiagnostics(result.diagnostics, { path, source });
  console.log(`# ${title}\n\n${report.trimEnd()}\n`);
}

show(
  'Codex adds a risk',
  Risks.add(source, { text: 'Card fraud', level: 'high', plan: 'Use 3DS' }, { actor: 'Codex' }),
);
show('Codex lowers R1', Risks.lower(source, 'R1', { actor: 'Codex' }));
show('The operator lowers R1', Risks.lower(source, 'R1', { actor: 'Operator' }));
