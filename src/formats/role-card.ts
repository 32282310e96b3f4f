import * as z from 'zod/mini';
import { textCodec } from '../records/codec.ts';
import { defineFormat } from '../records/define-format.ts';
import type { Finding } from '../records/diagnostic.ts';
import { readPlaces } from '../records/file-fields.ts';
import { foldLabel } from '../records/names.ts';
import { cardPlaces, namedHeadings } from '../records/outline/card.ts';
import { jsonCodec, wholeFrontMatter } from '../records/outline/places.ts';
import { agentName, argument, filledText } from '../records/validate.ts';
import {
  checkLength,
  frontMatterSchema,
  maxLinesSchema,
  NOTES_OPERATIONS,
  NOTES_QUERIES,
  NOTES_RECORDS,
} from './notes-parts.ts';
import { type SectionPath, setSection } from './notes-sections.ts';

const SECTIONS = ['plan', 'rules', 'handoff'] as const;
const VIEWS = ['name', 'startPath', 'folder', ...SECTIONS] as const;

const HEADINGS = {
  plan: [
    'Plan',
    'Current plan',
    'The plan',
    'Your plan',
    'Work plan',
    'Plano',
    'Piano',
    'План',
    '计划',
    '計劃',
    '計画',
  ],
  rules: [
    'Rules',
    'Your rules',
    'Hard rules',
    'Ground rules',
    'Constraints',
    'Guardrails',
    'Reglas',
    'Regras',
    'Regole',
    'Règles',
    'Regeln',
    'Правила',
    '规则',
    '規則',
    'ルール',
  ],
  handoff: [
    'Handoff',
    'Hand-off',
    'Handover',
    'Hand-over',
    'Handoff note',
    'Handoff notes',
    'Handover note',
    'Handover notes',
    'Session handoff',
    'Traspaso',
    'Übergabe',
    '交接',
    '引き継ぎ',
  ],
};

const optional = z.nullable(z.string());

const schema = z.object({
  frontMatter: frontMatterSchema,
  name: optional,
  startPath: optional,
  folder: optional,
  plan: optional,
  rules: optional,
  handoff: optional,
});

function* checkCard(doc: z.output<typeof schema>): Iterable<Finding> {
  if (doc.name === null) {
    const name = z.safeParse(agentName, doc.frontMatter.name).data ?? '<name>';
    const message = `This card does not name its agent, and hosts load nested cards together. Make its first sentence "You are the ${name} agent, start from <path>."`;
    yield { code: 'unnamed-card', message };
  } else if (doc.startPath === null) {
    const message = 'The first sentence does not say where to start. Add ", start from <path>" after the word "agent".';
    yield { code: 'missing-start-path', severity: 'warning', message };
  }
  for (const field of SECTIONS.filter((name) => doc[name] === null)) {
    const message = `This card has no ${field} section. Add a "## ${HEADINGS[field][0]}" heading.`;
    yield { code: 'missing-section', severity: 'warning', message, field };
  }
}

/** An agent's own instructions, such as `<area>/CLAUDE.md` or role.md. */
export const RoleCard = /* @__PURE__ */ defineFormat({
  kind: 'role-card',
  title: 'Role card',
  records: NOTES_RECORDS,
  fields: {
    schema,
    views: VIEWS,
    columns: { ...HEADINGS, folder: ['Folder', 'Your folder', 'Own folder', 'Directory', 'Working directory'] },
    codecs: { frontMatter: jsonCodec, ...Object.fromEntries(VIEWS.map((name) => [name, textCodec])) },
    reader: readPlaces((page, model) => ({
      frontMatter: wholeFrontMatter(page),
      ...cardPlaces(page, model, SECTIONS, ['plan', 'handoff']),
    })),
  },
  options: z.object({ maxLines: z._default(maxLinesSchema, 100) }),
  // An empty text has no faults to inherit, so that a new card is judged in full.
  checks: [({ doc }) => (doc.source.trim() === '' ? [] : checkCard(doc)), checkLength],
  lints: [({ doc }) => (doc.source.trim() === '' ? checkCard(doc) : [])],
  prepare(content) {
    const name = argument(agentName, content.name, 'name');
    const given = content.sections ?? [];
    const missing = SECTIONS.map((field) => HEADINGS[field][0]).filter(
      (title) => !given.some((item) => item.title === title),
    );
    return { title: `${name} agent`, ...content, sections: [...given, ...missing.map((title) => ({ title }))] };
  },
  operations: {
    ...NOTES_OPERATIONS,
    /** As in notes, but no heading in the body becomes the card's plan, rules or handoff. */
    setSection(file, title: SectionPath, body: string) {
      const labels = SECTIONS.map((name) => [...(file.settings.columns[name] ?? []), ...HEADINGS[name]].map(foldLabel));
      setSection(file, title, body, namedHeadings(file.doc.sections, labels));
    },
    /** Replaces the note for the next session. */
    setHandoff(file, note: string) {
      file.setFields({ handoff: argument(z.string(), note, 'note').trim() });
    },
    setPlan(file, plan: string) {
      file.setFields({ plan: argument(z.string(), plan, 'plan').trim() });
    },
    /** Writes or corrects the first sentence. It repairs `unnamed-card`. */
    setName(file, card: { name: string; startPath?: string }) {
      file.setFields(argument(z.object({ name: agentName, startPath: z.optional(filledText) }), card, 'card'));
    },
  },
  queries: NOTES_QUERIES,
});

export type RoleCardDocument = ReturnType<typeof RoleCard.parse>;
