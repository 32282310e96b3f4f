import type { Model } from '../model.ts';
import type { Page } from '../page.ts';
import type { Holder } from '../shape.ts';
import { readChecklist } from './checklist.ts';
import { readFields } from './fields.ts';
import { readSections } from './sections.ts';

const READERS: Partial<Record<string, (page: Page, model: Model) => Holder[]>> = {
  sections: readSections,
  fields: readFields,
  checklist: readChecklist,
};

/** The format's own reader, or that of a shape which stands alone. */
export function readerOf({ spec, shapes }: Model): Model['spec']['reader'] {
  return spec.reader ?? READERS[shapes[0] ?? ''];
}
