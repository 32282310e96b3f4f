// What the root CLAUDE.md says about the team. Only a person writes that file, so an agent cannot promote itself.
import * as z from 'zod/mini';
import { NotesFile } from '../formats/notes.ts';
import { plainText } from '../markdown/plain-text.ts';
import { nameCodec } from '../records/codec.ts';
import { defineFormat } from '../records/define-format.ts';
import { foldBareLabel, foldLabel, isBlank, splitNames } from '../records/names.ts';
import { agentName } from '../records/validate.ts';
import { normalizePath } from './paths.ts';

/** What `scaffold` writes in place of an answer that it was not given. */
export const MISSING = '(missing)';

const cell = z.nullable(z.string());

/** The table of agents. */
export const AgentTable = /* @__PURE__ */ defineFormat({
  kind: 'agents',
  records: {
    agents: {
      shape: 'table',
      schema: z.object({ agent: z.string(), folder: cell, role: cell, owns: cell, never: cell, opening: cell }),
      key: 'agent',
      noun: 'agent',
      columns: {
        agent: ['Agent', 'Area', 'Teammate', 'Member'],
        folder: ['Folder', 'Directory', 'Path', 'Card'],
        never: ['Must never', 'Never'],
        opening: ['First sentence'],
      },
      holds: (has) => has('agent') && (has('folder') || has('role')),
      codecs: { agent: nameCodec },
    },
  },
});

export interface NamedAgent {
  readonly name: string;
  readonly folder?: string | undefined;
  readonly role?: string | undefined;
  readonly owns?: readonly string[] | undefined;
}

export interface RootFacts {
  readonly agents: readonly NamedAgent[];
  readonly coordinator: string | null;
  readonly people: readonly string[];
}

const COORDINATOR = /^coordinat(?:or|ing agent|or agent)$/;
const PERSON = /^(?:accountable(?: person| people| human)?|person|people|humans?|operator)$/;
const TEAM_HEADING = /\b(?:areas?|agents|team|roles|people|coordinat\w+)\b/;
const AGENTS_HEADING = /\b(?:areas?|agents|team)\b/;

/** A name without its markup and without a remark after it. The full stop of an initial ends nothing. */
function nameIn(text: string): string | null {
  const [name = ''] = plainText(text.slice(0, 400)).split(/\(| [—–-] |(?<!(?<!\p{L})\p{Lu})\. |\.$/u, 1);
  return isBlank(name.trim()) ? null : (agentName.safeParse(name).data ?? null);
}

/** `seo/`, `./seo` and `seo/CLAUDE.md` all name the folder `seo`. */
function folderIn(text: string | null): string | undefined {
  const [path = ''] = plainText((text ?? '').slice(0, 400)).split(/(?<=\/|\.md),? | \(/, 1);
  return isBlank(path) ? undefined : normalizePath(path.replace(/^\/|[^/]{0,80}\.md$/gi, '')) || undefined;
}

export function readRoot(text: string): RootFacts {
  const doc = NotesFile.parse(text);
  // Further down, `People: …` may be any remark, and must not make an agent a person.
  const titles = new Set(doc.sections.flatMap(({ title, depth }, index) => (depth <= 1 && index <= 1 ? title : [])));
  const fields = doc.fields.filter(
    ({ section }) => !section || titles.has(section) || TEAM_HEADING.test(foldLabel(section)),
  );
  const valuesOf = (label: RegExp): string[] =>
    fields.filter(({ name }) => label.test(foldBareLabel(name))).map(({ value }) => value ?? '');
  const rows = text.includes('|') ? AgentTable.parse(text).agents : [];
  const inTable = rows.flatMap(({ agent, folder, role }) => {
    const name = nameIn(agent);
    const isCoordinator = /\(coordinator\)/i.test(agent);
    const own = isCoordinator ? 'coordinator' : foldBareLabel(role ?? '') || undefined;
    return name === null ? [] : { name, folder: folderIn(folder), role: own };
  });
  // A list such as "- seo: `seo/`" under an Areas heading.
  const inList = fields.flatMap(({ name: label, value, section }) => {
    const isArea =
      AGENTS_HEADING.test(foldLabel(section ?? '')) &&
      /^[`[]?[\w./-]+\/(?:CLAUDE\.md)?(?:[`\],\s]|$)/.test(value ?? '');
    const name = isArea ? nameIn(label) : null;
    return name === null ? [] : { name, folder: folderIn(value) };
  });
  return {
    agents: inTable.length > 0 ? inTable : inList,
    coordinator: nameIn(valuesOf(COORDINATOR)[0] ?? ''),
    people: valuesOf(PERSON).flatMap((value) => splitNames(value).flatMap((name) => nameIn(name) ?? [])),
  };
}
