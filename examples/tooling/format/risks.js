// A risk register. The schema alone gives parse, serialize, update, create, lint, checkEdit and merge.
import { defineFormat } from 'blackboard-md';
import * as z from 'zod';

const risk = z.object({
  id: z.string(),
  text: z.string(),
  level: z.enum(['low', 'high']),
  owner: z.string().nullable(),
  plan: z.string().nullable(),
});

/** A check judges a document. `lint` reports it, and an edit is blamed only for what is new. */
function* highRisksHaveAPlan({ doc }) {
  for (const at of doc.risks) {
    if (at.level !== 'high' || at.plan !== null) continue;
    yield { code: 'missing-plan', message: `${at.id} is high and has no plan. Write one.`, at, field: 'plan' };
  }
}

/** A rule judges a change, whether an operation or a hand made it. */
function* onlyPeopleDismiss({ changes, context }) {
  if (context.isPerson) return;
  for (const { type, before, after } of changes) {
    const isDismissed = before?.level === 'high' && (type === 'remove' || after.level === 'low');
    if (!isDismissed) continue;
    const message = `Only a person lowers or removes ${before.id}. Ask one.`;
    yield { code: 'human-only', message, at: after ?? before, field: 'level' };
  }
}

export const Risks = defineFormat({
  kind: 'risks',
  title: 'Risks',
  records: {
    risks: {
      shape: 'table',
      schema: risk,
      key: 'id',
      noun: 'risk',
      columns: { text: ['Risk'], plan: ['Plan', 'Mitigation'] },
      words: { level: { low: ['minor', '🟢'], high: ['major', '🔴'] } },
    },
  },
  checks: [highRisksHaveAPlan],
  rules: [onlyPeopleDismiss],
  operations: {
    add(file, values) {
      const id = file.nextId('risks', 'R1');
      file.add('risks', { ...values, id, owner: file.actor });
      return { id };
    },
    lower: (file, id) => file.set(file.find('risks', id), { level: 'low' }),
  },
  queries: {
    high: ({ doc }) => doc.risks.filter(({ level }) => level === 'high'),
  },
});
