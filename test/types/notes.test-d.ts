// Checked by the compiler, and never run.
import { defineFormat, NotesFile, type NotesItem, RoleCard } from 'blackboard-md';
import { expectTypeOf } from 'vitest';
import { z } from 'zod';

declare const text: string;
const actor = 'seo';

const notes = NotesFile.parse(text);
expectTypeOf(notes.kind).toEqualTypeOf<'notes'>();
expectTypeOf(notes.items).toEqualTypeOf<NotesItem[]>();
expectTypeOf(notes.sections[0]?.depth).toEqualTypeOf<number | undefined>();
expectTypeOf(NotesFile.configure({ maxLines: 80 }).section(notes, ['A', 'B'])).toEqualTypeOf<string | null>();
NotesFile.setField(text, 'Owner', null, { actor, section: 'Next' });
NotesFile.addItem(text, { text: 'Test' }, { actor });
NotesFile.update(text, (draft) => {
  draft.frontMatter.tags = ['web'];
  draft.items.push({ text: 'Test', checked: false, section: null });
});
// @ts-expect-error An operation needs its context.
NotesFile.setSection(text, 'Next', 'Test');
// @ts-expect-error Only a role card has a handoff.
NotesFile.setHandoff(text, 'Done', { actor });

expectTypeOf(RoleCard.parse(text).handoff).toEqualTypeOf<string | null>();
expectTypeOf(RoleCard.create({ name: 'seo', startPath: 'seo/CLAUDE.md' })).toEqualTypeOf<string>();
RoleCard.checkItem(text, 0, { actor });
// @ts-expect-error A plan is text.
RoleCard.setPlan(text, ['a'], { actor });

const Run = defineFormat({
  kind: 'run',
  records: { steps: { shape: 'checklist', schema: z.object({ text: z.string(), checked: z.boolean() }) } },
  fields: {
    frontMatter: true,
    schema: z.object({ status: z.enum(['planning', 'complete']).nullable(), files_locked: z.array(z.string()) }),
  },
});
expectTypeOf(Run.parse(text).status).toEqualTypeOf<'planning' | 'complete' | null>();
expectTypeOf(Run.parse(text).files_locked).toEqualTypeOf<string[]>();
