import { NotesFile, RoleCard } from 'blackboard-md';
import { benchFormats } from './format-suite.ts';

const actor = 'seo';

/** `size` records: each section holds a sentence, a field and three items. */
function notes(size, seed) {
  const sections = Array.from({ length: size / 5 }, (_, at) =>
    [
      `## Step ${seed}.${at}`,
      `The refund page of shop ${seed + at} was checked, and \`src/pay/${at}.ts\` still needs **one** more review.`,
      `**Owner:** agent-${(seed + at) % 7}`,
      `- [x] Read the report ${at}\n- [ ] Fix the checkout ${seed}.${at}\n- [ ] Test the refunds ${at}`,
    ].join('\n\n'),
  );
  const top = `---\nname: shop-${seed}\ntags: [web, payments]\n---\n\n# Shop\n\nYou are the seo agent, start from seo/CLAUDE.md.`;
  return `${[top, ...sections, '## Handoff\n\nNothing yet.'].join('\n\n')}\n`;
}

benchFormats('Notes and role cards', [
  { name: 'Notes', format: NotesFile, actor, make: notes, operate: (text) => NotesFile.checkItem(text, 1, { actor }) },
  {
    name: 'Role card',
    format: RoleCard,
    actor,
    make: notes,
    operate: (text) => RoleCard.setHandoff(text, 'The audit is done.', { actor }),
  },
]);
