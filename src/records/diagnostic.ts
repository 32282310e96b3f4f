import type { Position } from 'unist';

export type Severity = 'error' | 'warning';

/** A located fault. The message says what was found, then what to do next. */
export interface Diagnostic {
  code: string;
  severity: Severity;
  message: string;
  position: Position;
  /** The key of the record at fault. */
  record?: string;
  field?: string;
  /** Other places that explain it, such as the first of two duplicates. */
  related?: { message: string; position: Position }[];
}

/** Anything that stands at a place in a file. */
export interface Located {
  position: Position;
}

/** What a rule reports. It becomes a diagnostic once it has a position and its configured level. */
export interface Finding {
  code: string;
  message: string;
  /** An error unless set. */
  severity?: Severity;
  /** The record at fault, from either document. It gives the position and the key. */
  at?: Located | null;
  /** Names the fault where `at` is no record, so that it is known again after its line has moved. */
  record?: string;
  /** Narrows the position to this field. */
  field?: string;
  related?: { message: string; at: Located }[];
}

/** Thrown where a method cannot return a refusal: by `serialize`, `create`, `configure` and queries. */
export class BlackboardError extends Error {
  override readonly name = 'BlackboardError';
  readonly code: string;
  readonly finding: Finding;

  constructor(finding: Finding) {
    super(finding.message);
    this.code = finding.code;
    this.finding = finding;
  }
}

/** Ends the current operation with a refusal. */
export function refuse(finding: Finding): never {
  throw new BlackboardError(finding);
}

/** The position of a fault that concerns the whole file. */
export function fileStart(): Position {
  return { start: { line: 1, column: 1, offset: 0 }, end: { line: 1, column: 1, offset: 0 } };
}

export function hasError(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === 'error');
}

export function inFileOrder(diagnostics: Diagnostic[]): Diagnostic[] {
  return diagnostics.sort((a, b) => (a.position.start.offset ?? 0) - (b.position.start.offset ?? 0));
}

/** The start of a text on one line, for a message. */
export function excerpt(text: string, length = 60): string {
  const start = text.slice(0, length).replace(/[\ud800-\udbff]$/, '');
  return start.replace(/\s+/g, ' ') + (text.length > length ? '…' : '');
}

export function quote(text: string): string {
  return `"${excerpt(text)}"`;
}

/** The first few items, for a message. */
export function listed(items: readonly string[], most = 8): string {
  const shown = items.slice(0, most).map((item) => excerpt(item));
  return shown.join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');
}
