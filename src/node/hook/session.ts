// What hooks remember between calls. Each fact is a file of its own, so that hooks in parallel need no lock.
import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Prediction } from '../../hooks/predict.ts';
import type { WorkspaceDiagnostic } from '../../workspace/diagnostics.ts';
import { notesIn, readNote, removeNotes, SIDECAR, sidecarIn, writeNote } from '../sidecar.ts';
import type { Texts } from '../update.ts';

/** A tool call between its two hooks. */
export interface OpenCall {
  /** The files just before it. */
  copies: Texts;
  /** The stamp of each file's last judged write. */
  stamps: Record<string, string>;
  /** The files that it names as ones that it may write. */
  targets: string[];
  expected: Record<string, Prediction>;
  /** Whether it only runs if a person approves it. */
  isAsked: boolean;
}

interface Facts {
  name: string;
  /** Set on a subagent whose definition has an agent's name, until its prompt can be read. */
  'awaits-name': true;
  /** The files that its duties concern, from before the first change that is not written back yet. */
  baseline: Texts;
  /** Set while nothing is owed for the changes since the baseline. */
  'written-back': true;
  /** The warnings of its edits since the baseline that had no log entry. */
  unlogged: WorkspaceDiagnostic[];
  [call: `call-${string}`]: OpenCall;
  [path: `broken-${string}`]: { copy: string; left: string | null };
}

const CALL = /^call-/;
const DAY = 24 * 60 * 60 * 1000;
/** A call that was refused gets no second hook. Hosts end a command after ten minutes. */
const LONGEST_CALL = 10 * 60 * 1000;

/** A file name for any text. node:crypto takes too long to load. */
export function keyOf(text: string): string {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) >>> 0;
  return `${text.slice(-48).replace(/[^\w-]/g, '_')}-${hash.toString(36)}`;
}

function ageOf(path: string): number {
  return Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
}

export class Session {
  private readonly root: string;
  private readonly folder: string;

  constructor(root: string, session: string, subagent: string | null) {
    this.root = root;
    this.folder = join(root, SIDECAR, 'sessions', keyOf(session) + (subagent === null ? '' : `.${keyOf(subagent)}`));
  }

  has(fact: keyof Facts): boolean {
    return existsSync(join(this.folder, fact));
  }

  get<Fact extends keyof Facts>(fact: Fact): Facts[Fact] | null {
    return readNote(join(this.folder, fact));
  }

  set<Fact extends keyof Facts>(fact: Fact, value: Facts[Fact]): void {
    sidecarIn(this.root);
    mkdirSync(this.folder, { recursive: true });
    writeNote(join(this.folder, fact), value);
  }

  forget(fact: keyof Facts): void {
    if (this.has(fact)) rmSync(join(this.folder, fact), { force: true });
  }

  forgetCalls(): void {
    removeNotes(this.folder, CALL);
  }
}

/** The unfinished calls of all sessions. */
export function openCalls(root: string): OpenCall[] {
  const paths = notesIn(join(root, SIDECAR, 'sessions')).flatMap((folder) => notesIn(folder, CALL));
  return paths.flatMap((path) => (ageOf(path) < LONGEST_CALL && readNote<OpenCall>(path)) || []);
}

/** Saves a text from which lost rows can be restored, and returns its path. */
export function keepCopy(root: string, path: string, text: string): string {
  const folder = join(sidecarIn(root), 'kept');
  const copy = join(folder, `${Date.now()}-${process.pid}-${path.replaceAll('/', '-').slice(-100)}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(copy, text);
  return copy;
}

/** Deletes every text of a file that the hook holds. Sessions keep their names. */
export function forgetCopies(root: string): void {
  removeNotes(join(root, SIDECAR, 'kept'));
  for (const folder of notesIn(join(root, SIDECAR, 'sessions'))) removeNotes(folder, /^(?:baseline|call-|broken-)/);
}

export function forgetOldSessions(root: string): void {
  const paths = ['sessions', 'kept'].flatMap((name) => notesIn(join(root, SIDECAR, name)));
  for (const path of paths) if (ageOf(path) > 30 * DAY) rmSync(path, { recursive: true, force: true });
}
