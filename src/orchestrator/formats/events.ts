// The log of task.md and of an agent's status: `[2026-03-02T09:15:00Z] working — text`, oldest first.
import * as z from 'zod/mini';
import { stampCodec, textCodec } from '../../records/codec.ts';
import { readItems } from '../../records/outline/items.ts';
import type { RecordsSpec } from '../../records/spec.ts';
import { text } from './fields.ts';

const schema = z.object({ at: z.string(), event: text, text: z.string() });

/** The same in a file that gives each entry a heading with its time. */
export const datedEntry = z.object({ date: z.nullable(z.iso.date()), time: text, text: z.string() });

const LINE =
  /^[*`]{0,2}\[(\d{4}-[^\]\n]{4,40})\][*`]{0,2}[ \xA0]*(?:([a-z][\w-]{0,30})(?:$|[ \xA0][—–−-](?:[ \xA0]|$)|:[ \xA0]))?(.*)$/is;

/** `holds` says under which headings such lines are entries. */
export function eventLog(holds: (title: string) => boolean): RecordsSpec<typeof schema> {
  return {
    schema,
    codecs: { at: stampCodec, event: textCodec, text: textCodec },
    appendOnly: true,
    reader: readItems({
      groupOf(title) {
        if (/^\W*(?:\w+ )?log\W*$/i.test(title)) return 'log';
        return holds(title) ? 'elsewhere' : null;
      },
      prose: 'lines',
      read(line) {
        const [, at, event, said] = LINE.exec(line) ?? [];
        return at === undefined ? null : { at, event, text: said };
      },
      print: ({ at, event, text: said }) => `[${at}] ${[event, said].filter(Boolean).join(' — ')}`,
      home: () => ({ group: 'log', opening: ['## Log'], marker: '' }),
    }),
  };
}
