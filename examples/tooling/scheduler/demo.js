import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sandbox } from '../sandbox.js';
import { drain } from './scheduler.js';

const BOARD = `| ID | Task           | Status      | Owner      | Depends on |
|----|----------------|-------------|------------|------------|
| T1 | Fetch sources  | pending     |            |            |
| T2 | Build the API  | pending     |            | T1         |
| T3 | Build the site | pending     |            | T1         |
| T4 | Write the docs | pending     |            | T1         |
| T5 | Test           | pending     |            | T2, T3     |
| T6 | Publish        | pending     |            | T4, T5     |

## Log
`;

const path = join(sandbox({ 'STATUS.md': BOARD }), 'STATUS.md');
const left = await drain(path, { job: new URL('job.js', import.meta.url) });
console.log(`\n${readFileSync(path, 'utf8')}\n${left.length} tasks are left.`);
