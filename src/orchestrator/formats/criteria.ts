import * as z from 'zod/mini';
import { textCodec } from '../../records/codec.ts';
import { boxCodec } from '../../records/outline/checklist.ts';
import type { RecordsSpec } from '../../records/spec.ts';

export const criterion = z.object({ text: z.string(), checked: z.boolean() });

/** The checklist under this heading. */
export function criteriaUnder(title: string): RecordsSpec<typeof criterion> {
  return {
    shape: 'checklist',
    schema: criterion,
    key: 'text',
    repeats: true,
    codecs: { text: textCodec, checked: boxCodec },
    defaults: { checked: false },
    section: { title, match: (heading) => (heading === title.toLowerCase() ? 'certain' : null) },
  };
}
