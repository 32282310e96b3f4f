import * as z from 'zod/mini';
import type { Located } from '../records/diagnostic.ts';
import type { DocumentOf } from '../records/format.ts';
import { sameName, splitNames } from '../records/names.ts';
import { Lexicon, list, type Words } from '../records/vocabulary.ts';
import { isEveryone } from './agents.ts';
import { LABELS, statusWords } from './labels.ts';

const requestStatusSchema = z.enum(['open', 'in_progress', 'done', 'blocked', 'declined', 'unknown']);

export const requestSchema = z.object({
  id: z.nullable(z.string()),
  date: z.nullable(z.iso.date()),
  from: z.nullable(z.string()),
  to: z.nullable(z.string()),
  text: z.string(),
  due: z.nullable(z.iso.date()),
  status: requestStatusSchema,
  /** What follows the status in its cell. */
  note: z.nullable(z.string()),
  /** The body under a heading, or a Details column. */
  details: z.nullable(z.string()),
  fields: z.optional(z.record(z.string(), z.string())),
});

export type RequestStatus = z.output<typeof requestStatusSchema>;
export interface AgentRequest extends z.output<typeof requestSchema>, Located {}
export type RequestsDocument = DocumentOf<'requests', { requests: typeof requestSchema }, unknown>;

export const REQUEST_COLUMNS = {
  id: [...LABELS.id, ...list('Request ID, Req, Req ID')],
  date: [...LABELS.date, 'Requested'],
  from: list('From, Requested by, Requester, Requestor, Reported by, Asked by').concat(
    LABELS.from.filter((label) => !LABELS.owner.includes(label)),
  ),
  to: [...LABELS.to, 'To agent', ...LABELS.owner],
  text: [
    ...list('Request, Ask, Need, What, Task, Blocker, 请求, 需求, 依頼, Запрос, Solicitud, Pedido, Richiesta, Anfrage'),
    ...LABELS.title,
    ...LABELS.details,
  ],
  due: list('Due, Due date, Deadline, Needed by, Due by, 截止, 截止日期, 期限, Срок, Prazo, Plazo, Scadenza, Frist'),
  status: LABELS.status,
  details: LABELS.details,
};

export const REQUEST_WORDS = statusWords(
  { open: 'pending', in_progress: 'in_progress', done: 'done', blocked: 'blocked', declined: 'cancelled' },
  {
    open: list('open, requested, waiting, sent'),
    // Of a request, `accepted` says that the work was taken on.
    in_progress: list('accepted, acknowledged, ack, review, in review'),
    done: list('answered, fulfilled, handled'),
    declined: list('declined, refused, denied, withdrawn'),
  },
);

export function isFinished({ status }: AgentRequest): boolean {
  return status === 'done' || status === 'declined';
}

export function addresseesOf({ to }: AgentRequest): string[] {
  return to === null ? [] : splitNames(to);
}

/** Whether several agents have this one status cell. */
export function isShared(request: AgentRequest): boolean {
  return request.to !== null && (isEveryone(request.to) || addresseesOf(request).length > 1);
}

/** Whether a shared status cell has a part for each agent, as in `seo: done, blog: open`. */
export function speaksOfAgents(request: AgentRequest, cell: string): boolean {
  return addresseesOf(request).some((name) => wordsIn(cell).includes(wordsIn(name)));
}

/** What a shared status cell says of one agent. One that names nobody holds for all. */
export function partFor(
  request: AgentRequest,
  cell: string,
  agent: string,
  words: Words,
): Pick<AgentRequest, 'status' | 'note'> {
  if (!speaksOfAgents(request, cell))
    return { status: request.status === 'unknown' ? 'open' : request.status, note: request.note };
  const others = addresseesOf(request).filter((name) => !sameName(name, agent));
  const own = cell.split(/[,;/\n]/).find((part) => wordsIn(part).includes(wordsIn(agent))) ?? '';
  // With no commas between the parts, the next name ends this one.
  const [before = '', after = ''] = cutAt(own, agent);
  const rest = others
    .reduce((text, name) => cutAt(text, name)[0] ?? '', after)
    .replace(/^[\s:=)*]+/, '')
    .trim();
  const said = rest || before.replace(/[(*]/g, '').trim();
  const lexicon = new Lexicon(REQUEST_WORDS, words);
  const { value, mark, note } = lexicon.spellingOf(said);
  const status = requestStatusSchema.safeParse(value ?? lexicon.valueOfMark(mark ?? '')).data;
  return { status: status ?? 'open', note: (status ? note.replace(/^ ?\((.*)\)$|^[\s:—–-]+/, '$1') : said) || null };
}

function cutAt(text: string, name: string): string[] {
  const index = text.toLowerCase().indexOf(name.toLowerCase());
  return index === -1 ? [text] : [text.slice(0, index), text.slice(index + name.length)];
}

function wordsIn(text: string): string {
  return ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_-]+/gu, ' ')
    .trim()} `;
}
