// A small shop in the middle of a launch. Its dates count back from the present, so that it never looks abandoned.
import { scaffold } from 'blackboard-md/workspace';

const HOUR = 3_600_000;

/** The local date and time, as `2026-03-02 09:15`. Sweden writes them that way. */
export function hoursAgo(hours: number): string {
  return new Date(Date.now() - hours * HOUR).toLocaleString('sv-SE', { dateStyle: 'short', timeStyle: 'short' });
}

function daysAgo(days: number): string {
  return hoursAgo(days * 24).slice(0, 10);
}

const status = (): string => `# Shop launch

| ID  | Task                     | Status      | Owner    | Depends on   |
|-----|--------------------------|-------------|----------|--------------|
| T1  | Pick a payment provider  | done        | Operator |              |
| T2  | Import the catalogue     | done        | backend  |              |
| T3  | Design the storefront    | done        | frontend |              |
| T4  | Build the checkout API   | in_progress | backend  | T1, T2       |
| T5  | Add product search       | review      | frontend | T2, T3       |
| T6  | Write the returns policy | blocked     | content  |              |
| T7  | Build the basket         | pending     | frontend | T4, T5       |
| T8  | Send order emails        | pending     |          | T4           |
| T9  | Test payments            | pending     | qa       | T7, T8       |
| T10 | Set up the help site     | pending     |          |              |
| T11 | Publish the help pages   | pending     | content  | T6, T10      |
| T12 | Load-test the catalogue  | in_progress | qa       | T2           |
| T13 | Train the support desk   | pending     | content  | T11          |
| T14 | Rehearse the launch      | pending     | lead     | T9, T12, T13 |
| T15 | Open the shop            | pending     | Operator | T14          |

## Log

_Newest at top._

- ${hoursAgo(0.3)} − frontend submitted T5 for review: Search now forgives typos.
- ${hoursAgo(0.8)} − content blocked T6: The length of the return window is not decided.
- ${hoursAgo(1.5)} − backend started T4.
- ${hoursAgo(3)} − frontend started T5.
- ${hoursAgo(7)} − qa started T12.
- ${hoursAgo(22)} − frontend finished T3.
- ${hoursAgo(26)} − backend finished T2: 1,240 products.
- ${hoursAgo(49)} − Operator finished T1.
`;

const state = (): string => `# State

| Agent    | Now                               | Blocked by        | Updated    |
|----------|-----------------------------------|-------------------|------------|
| lead     | Reviewing product search          |                   | ${daysAgo(0)} |
| backend  | Handling payment webhooks         |                   | ${daysAgo(0)} |
| frontend | Sketching the basket              |                   | ${daysAgo(0)} |
| content  | Drafting help articles            | The return window | ${daysAgo(0)} |
| qa       | Recording load scenarios          |                   | ${daysAgo(1)} |
`;

const requests = (): string => `# Requests

| ID | Date       | From | To       | Request                          | Due        | Status      |
|----|------------|------|----------|----------------------------------|------------|-------------|
| R1 | ${daysAgo(3)} | lead | frontend | Share the colour palette         | ${daysAgo(2)} | done        |
| R2 | ${daysAgo(1)} | lead | backend  | Give qa a set of test cards      | ${daysAgo(-1)} | in_progress |
| R3 | ${daysAgo(0)} | lead | content  | Write the copy for order emails  | ${daysAgo(-3)} | open        |
`;

const insights = (): string => `# Insights

- ${daysAgo(2)} content → all: Customers say "basket", never "cart".
- ${daysAgo(1)} qa → backend: Search slows past 200 requests a second.
- ${daysAgo(0)} backend → frontend: Prices arrive in cents, with tax included.
`;

const decisions = (): string => `# Decisions

| ID | Date       | From    | Question                                | Answer | Answered   |
|----|------------|---------|-----------------------------------------|--------|------------|
| D1 | ${daysAgo(3)} | lead    | Do we ship abroad at launch?            | No     | ${daysAgo(2)} |
| D2 | ${daysAgo(0)} | content | Is the return window 14 or 30 days?     |        |            |
| D3 | ${daysAgo(0)} | backend | May guests pay without an account?      |        |            |
`;

export function sampleFiles(): Record<string, string> {
  const empty = scaffold({
    layout: 'ops',
    goal: 'Open the online shop',
    person: 'Operator',
    coordinator: 'lead',
    needsPerson: ['Spending money'],
    neverInvent: ['Prices'],
    agents: [
      { name: 'lead', owns: 'The plan', never: 'Write code' },
      { name: 'backend', owns: 'The API', never: 'Use live payment keys' },
      { name: 'frontend', owns: 'The storefront', never: 'Change prices' },
      { name: 'content', owns: 'Help and legal pages', never: 'Publish without review' },
      { name: 'qa', owns: 'Tests', never: 'Fix what it tests' },
    ],
  });
  return {
    ...empty,
    'STATUS.md': status(),
    'ops/STATE.md': state(),
    'ops/REQUESTS.md': requests(),
    'ops/INSIGHTS.md': insights(),
    'ops/DECISIONS.md': decisions(),
  };
}
