// Everything that the command prints passes through here, so no character of a file can steer the terminal.
import { fstatSync } from 'node:fs';
import { styleText } from 'node:util';
import { print } from '../node/print.ts';
import { printable } from '../records/report.ts';
import type { Output } from './command.ts';

function hasColour(descriptor: 1 | 2): boolean {
  // The streams are slow to set up, and a pipe or a file needs none.
  if (!fstatSync(descriptor).isCharacterDevice()) return false;
  const stream = descriptor === 1 ? process.stdout : process.stderr;
  return stream.isTTY === true && stream.hasColors();
}

function painted(text: string): string {
  return text.replace(/(?<=^|:\d{1,9}: )(error|warning) [a-z\d-]+(?=: )/gm, (label, level) =>
    styleText(level === 'error' ? 'red' : 'yellow', label),
  );
}

function write(descriptor: 1 | 2, text = ''): void {
  if (text === '') return;
  // A CRLF ending is harmless, and `git apply` needs those of a diff.
  const safe = text.split('\r\n').map(printable).join('\r\n');
  print(descriptor, (hasColour(descriptor) ? painted(safe) : safe) + (safe.endsWith('\n') ? '' : '\n'));
}

/** JSON escapes the C0 controls itself. The others are escaped here, so the data still reads back whole. */
function safeJson(data: unknown): string {
  return JSON.stringify(data, null, 2).replace(/[^ -~\n]/g, (character) =>
    printable(character) === character ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function show({ data, text, remarks }: Output, asJson: boolean): void {
  write(1, asJson ? safeJson(data) : text);
  if (!asJson) write(2, remarks);
}
