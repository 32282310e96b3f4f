import * as z from 'zod/mini';
import { printHeading } from '../../markdown/print.ts';
import { isEmpty, stampCodec, textCodec } from '../../records/codec.ts';
import { defineFormat } from '../../records/define-format.ts';
import type { Finding } from '../../records/diagnostic.ts';
import type { DocumentOf } from '../../records/format.ts';
import { foldBareLabel } from '../../records/names.ts';
import { bodyPlace, partsTitled, readFrontAndBody, titlePlace } from '../../records/outline/front-and-body.ts';
import { readItems } from '../../records/outline/items.ts';
import { topPart } from '../../records/outline/parts.ts';
import { namedSection, type Place } from '../../records/outline/places.ts';
import type { Page } from '../../records/page.ts';
import type { RuleInput } from '../../records/rules.ts';
import { argument, filledText } from '../../records/validate.ts';
import { scopeFault } from '../scopes/pattern.ts';
import { criteriaUnder, criterion } from './criteria.ts';
import {
  isWritten,
  list,
  MODES,
  oneOf,
  pathsCodec,
  plainSpaces,
  proseCodec,
  snakeKeys,
  stamp,
  text,
  wordCodec,
} from './fields.ts';

const TYPES = ['assignment', 'peer-message', 'escalation', 'broadcast', 'unfreeze-request'] as const;
const PRIORITIES = ['low', 'normal', 'high', 'critical'] as const;

const schemas = {
  scope: z.object({ paths: list, mode: z.enum(MODES) }),
  criteria: criterion,
};

const schema = z.object({
  type: oneOf(TYPES),
  from: text,
  to: text,
  runId: text,
  createdAt: text,
  stage: text,
  subject: text,
  category: text,
  priority: oneOf(PRIORITIES),
  needsResponse: z.nullable(z.boolean()),
  /** The artifact that an unfreeze request is about. */
  target: text,
  relayedAt: text,
  relayNote: text,
  title: text,
  text,
});

export type MessageDocument = DocumentOf<'run-message', typeof schemas, z.output<typeof schema>>;

/** What the words above a list allow. A list of paths that are off limits is in neither mode. */
function modeAfter(words: string, within: string): string {
  if (/\bread|\bcontext|\breference/i.test(words) && !/\bread(?:\/| and | or )(?:write|modify)/i.test(words))
    return 'read';
  if (/\b(?:not|never|off.limits|forbidden|out of)\b|n't/i.test(words)) return 'none';
  return /\b(?:modify|write|edit|create|touch|change)/i.test(words) ? 'write' : within;
}

const scopeItems = readItems({
  groupOf(title, within) {
    if (within !== null) return modeAfter(title, within);
    return /^(?:your )?(?:file scope|scope|allowed (?:file )?(?:paths|files))$/.test(foldBareLabel(title))
      ? 'write'
      : null;
  },
  groupAfter: modeAfter,
  prose: 'lines',
  read(written, mode) {
    const item = plainSpaces(written);
    // A sentence is no path, unless it starts with one in backticks.
    const isPath =
      /^\*{0,2}`|^[^\s:]+(?:$|, | \(| [—–-] )/.test(item) && /[/.*`]|^\w+$/.test(item.split(' ', 1)[0] ?? '');
    if (mode === 'none' || !isPath) return null;
    return { paths: item, mode: /\(read.only\)/i.test(item) ? 'read' : mode };
  },
  print: ({ paths = '' }) => (paths.startsWith('`') ? paths : `\`${paths}\``),
  home: ({ mode = 'write' }) => ({
    group: mode,
    opening: ['## File Scope', '', mode === 'read' ? 'Read only:' : 'May be modified:'],
    marker: '- ',
  }),
});

function textPlace(page: Page): Place {
  const tasks = partsTitled(page, /^task$/);
  const top = topPart(page);
  if (tasks.length > 0) return namedSection(page, 'Task', tasks);
  return top.heading ? namedSection(page, top.title, [top]) : bodyPlace(page, top);
}

function* checkScope({ doc }: { doc: MessageDocument }): Generator<Finding> {
  for (const item of doc.scope.filter(({ mode }) => mode === 'write')) {
    for (const message of item.paths.flatMap((path) => scopeFault(path) ?? []))
      yield { code: 'invalid-scope', message, at: item };
  }
}

/** The supervisor keeps its assignments and its broadcast up to date. Every other message stays as it was sent. */
export function isKeptCurrent({ type }: MessageDocument): boolean {
  return type === 'assignment' || type === 'broadcast';
}

function staysAsSent({ changes, before, context }: RuleInput<MessageDocument>): Finding[] {
  if (context.isPerson || isKeptCurrent(before)) return [];
  const isLoss = changes.some(
    (change) =>
      change.type === 'set' &&
      ['text', 'subject', 'title', 'type'].includes(change.field) &&
      !isEmpty(change.from) &&
      !String(change.to ?? '').startsWith(String(change.from)),
  );
  const message =
    'This edit replaces a message that was sent. Add to its end, or write a new file whose name ends in "--2.md".';
  return isLoss ? [{ code: 'message-rewritten', message }] : [];
}

/** A file in messages/. Only an assignment has a `scope` and exit `criteria`. */
export const MessageFile = /* @__PURE__ */ defineFormat({
  kind: 'run-message',
  title: 'Message',
  records: {
    scope: {
      schema: schemas.scope,
      reader: scopeItems,
      codecs: {
        paths: { ...pathsCodec, write: (paths: string[]) => paths.map((path) => `\`${path}\``).join(', ') },
        mode: textCodec,
      },
      defaults: { mode: 'write' },
    },
    criteria: criteriaUnder('Exit Criteria'),
  },
  fields: {
    schema,
    frontMatter: true,
    columns: snakeKeys(schema),
    codecs: {
      type: wordCodec('type', TYPES, { 'peer-message': ['peer', 'message'] }, 'warning'),
      priority: wordCodec('priority', PRIORITIES, { normal: ['medium'], critical: ['urgent'] }, 'warning'),
      createdAt: stampCodec,
      relayedAt: stampCodec,
      subject: proseCodec,
      relayNote: proseCodec,
      title: proseCodec,
      text: proseCodec,
    },
    reader: readFrontAndBody({
      places: (page) => ({ title: titlePlace(page), text: textPlace(page) }),
      lenient: ['subject'],
    }),
  },
  frame(title, { type, scope = [], criteria = [] }) {
    const modes = new Set(scope.map(({ mode = 'write' }) => mode));
    const blocks = [
      printHeading(1, title),
      (type === 'assignment' || scope.length + criteria.length > 0) && '## Task',
      modes.size > 0 && '## File Scope',
      modes.has('write') && 'May be modified:',
      modes.has('read') && 'Read only:',
      criteria.length > 0 && '## Exit Criteria',
    ];
    return `${blocks.filter(Boolean).join('\n\n')}\n`;
  },
  rules: [staysAsSent],
  checks: [checkScope],
  lints: [isWritten],
  isDeletable: () => true,
  operations: {
    /** Marks a message as passed on to its addressee, with the supervisor's note or null. */
    relay(file, note: string | null) {
      const { relayedAt } = file.doc;
      if (relayedAt !== null)
        file.refuse({
          code: 'already-relayed',
          message: `This message was relayed at ${relayedAt}. Leave it as it is.`,
        });
      file.setFields({ relayedAt: stamp(file.context), relayNote: argument(z.nullable(filledText), note, 'note') });
    },
  },
});
