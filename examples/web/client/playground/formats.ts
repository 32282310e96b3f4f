import {
  type BaseFormat,
  DecisionsFile,
  type Diagnostic,
  FindingsFile,
  InsightsFile,
  LogFile,
  NotesFile,
  RequestsFile,
  RoleCard,
  StateFile,
  StatusFile,
} from 'blackboard-md';
import { hoursAgo, sampleFiles } from '../../shared/sample.ts';

/** A document of any kind. Its other keys hold its records. */
export type AnyDocument = { source: string; diagnostics: Diagnostic[] } & Record<string, unknown>;

export interface Example {
  name: string;
  path: string;
  format: Pick<BaseFormat<AnyDocument>, 'kind' | 'parse' | 'lint' | 'update'>;
  text: string;
}

const files = sampleFiles();

function example(name: string, format: object, path: string, text = files[path] ?? ''): Example {
  return { name, path, format: format as Example['format'], text };
}

const STATUS = `# Release

| ID | Task         | Status      | Owner   | Depends on |
|----|--------------|-------------|---------|------------|
| T1 | Write a FAQ  | pending     |         |            |
| T2 | Add checkout | in_progress | Builder |            |
| T3 | Test refunds | pending     |         | T2         |
| T4 | Ship it      | pending     |         | T3, T9     |

## Log

- ${hoursAgo(1)} − Builder started T2.
`;

const FINDINGS = `# Validation

| ID | Date       | Component | Severity | Finding                 | Status |
|----|------------|-----------|----------|-------------------------|--------|
| V1 | 2026-03-02 | Checkout  | high     | Refunds ignore the tax  | open   |
`;

const LOG = '# Progress\n\n- 2026-03-01 Imported the catalogue.\n- 2026-03-02 Started on the checkout.\n';
const NOTES = '# Handover\n\n## Next\n\n- [x] Import the catalogue\n- [ ] Add checkout\n';

export const EXAMPLES: [Example, ...Example[]] = [
  example('StatusFile', StatusFile, 'STATUS.md', STATUS),
  example('RequestsFile', RequestsFile, 'ops/REQUESTS.md'),
  example('DecisionsFile', DecisionsFile, 'ops/DECISIONS.md'),
  example('StateFile', StateFile, 'ops/STATE.md'),
  example('InsightsFile', InsightsFile, 'ops/INSIGHTS.md'),
  example('FindingsFile', FindingsFile, 'VALIDATION.md', FINDINGS),
  example('LogFile', LogFile, 'PROGRESS.md', LOG),
  example('NotesFile', NotesFile, 'HANDOVER.md', NOTES),
  example('RoleCard', RoleCard, 'backend/CLAUDE.md'),
];
