import { DecisionsFile } from '../formats/decisions.ts';
import { FindingsFile } from '../formats/findings.ts';
import { InsightsFile } from '../formats/insights.ts';
import { LogFile } from '../formats/log.ts';
import { NotesFile } from '../formats/notes.ts';
import { RequestsFile } from '../formats/requests.ts';
import { RoleCard } from '../formats/role-card.ts';
import { StateFile } from '../formats/state.ts';
import { StatusFile } from '../formats/status/index.ts';
import type { BaseDocument } from '../records/file.ts';

/** The shipped formats, by the names that a layout or blackboard.json may use. */
export interface Formats {
  status: typeof StatusFile;
  log: typeof LogFile;
  insights: typeof InsightsFile;
  requests: typeof RequestsFile;
  state: typeof StateFile;
  decisions: typeof DecisionsFile;
  findings: typeof FindingsFile;
  notes: typeof NotesFile;
  'role-card': typeof RoleCard;
}

/** Getters, so that the command's bundle loads a format only when a file of it is read. */
export const FORMATS: Formats = {
  get status() {
    return StatusFile;
  },
  get log() {
    return LogFile;
  },
  get insights() {
    return InsightsFile;
  },
  get requests() {
    return RequestsFile;
  },
  get state() {
    return StateFile;
  },
  get decisions() {
    return DecisionsFile;
  },
  get findings() {
    return FindingsFile;
  },
  get notes() {
    return NotesFile;
  },
  get 'role-card'() {
    return RoleCard;
  },
};

export type FormatName = keyof Formats;
export type DocumentIn<Name extends FormatName> = ReturnType<Formats[Name]['parse']>;

export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];

/** Whether a format found a place for its records. One that did not says `no-tasks`, `no-entries` and so on. */
export function isRecognized({ diagnostics }: BaseDocument): boolean {
  return !diagnostics.some(({ code }) => code.startsWith('no-'));
}

/** A document of any shipped format. Its `kind` narrows it. */
export type ShippedDocument = DocumentIn<FormatName>;
