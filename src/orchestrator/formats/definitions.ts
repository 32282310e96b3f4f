// Skills and agent definitions. A host finds either by the name and description in its front matter.
import * as z from 'zod/mini';
import { textCodec } from '../../records/codec.ts';
import { defineFormat } from '../../records/define-format.ts';
import { type Finding, quote } from '../../records/diagnostic.ts';
import type { BaseDocument } from '../../records/file.ts';
import { readFrontAndBody } from '../../records/outline/front-and-body.ts';
import { isWritten, list, proseCodec, requires, snakeKeys, text } from './fields.ts';

type Definition = BaseDocument & { name: string | null; description: string | null };

function checkName({ doc: { name } }: { doc: Definition }): Finding[] {
  if (name === null || /^[a-z\d][a-z\d-]{0,63}$/.test(name)) return [];
  const message = `Hosts may not load the name ${quote(name)}. Use up to 64 lower-case letters, digits and hyphens.`;
  return [{ code: 'invalid-name', severity: 'warning', message, field: 'name' }];
}

const checks = [requires<Definition>({ name: 'name', description: 'description' }), checkName];
const section = z.object({ title: z.string(), depth: z.number(), text: z.string() });
const records = {
  sections: { shape: 'sections', schema: section, key: 'title', repeats: true, codecs: { title: textCodec } },
} as const;
const reading = {
  frontMatter: true,
  codecs: { description: proseCodec },
  reader: readFrontAndBody({ lenient: ['description'] }),
} as const;

const skill = z.object({ name: text, scope: text, runId: text, description: text });
const agent = z.object({ name: text, description: text, tools: list, model: text });

/** `skills/<name>/SKILL.md`, in a run or in .claude/. */
export const SkillFile = /* @__PURE__ */ defineFormat({
  kind: 'skill',
  title: 'Skill',
  records,
  fields: { ...reading, schema: skill, columns: snakeKeys(skill) },
  checks,
  lints: [isWritten],
});

/** `.claude/agents/<name>.md`. */
export const AgentDefinitionFile = /* @__PURE__ */ defineFormat({
  kind: 'agent-definition',
  title: 'Agent',
  records,
  fields: { ...reading, schema: agent, columns: snakeKeys(agent) },
  checks,
  lints: [isWritten],
});

export type SkillDocument = ReturnType<typeof SkillFile.parse>;
export type AgentDefinitionDocument = ReturnType<typeof AgentDefinitionFile.parse>;
