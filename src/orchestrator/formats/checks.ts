// Automated checks, as a review and the tester's results list them: `- tests: FAIL — 2 of 40`.
import * as z from 'zod/mini';
import { printHeading } from '../../markdown/print.ts';
import { textCodec } from '../../records/codec.ts';
import { defineFormat } from '../../records/define-format.ts';
import type { Located } from '../../records/diagnostic.ts';
import { isBlank } from '../../records/names.ts';
import { type ItemsSpec, readItems } from '../../records/outline/items.ts';
import type { RecordsSpec } from '../../records/spec.ts';
import { oneOf, plainSpaces, proseCodec, text, wordCodec } from './fields.ts';

const RESULTS = ['pass', 'fail', 'skipped'] as const;
const schema = z.object({ name: text, result: oneOf(RESULTS), details: text });

export type AutomatedCheck = z.output<typeof schema> & Located;

/** Pasted output keeps its terminal's colour codes, which run into the word after them. */
const COLOUR = /\p{Cc}\[[\d;]{0,20}m/gu;
const NAMED = /^(?:[✅❌⚠]\uFE0F? ?)?[*`]{0,2}([^:\n]{1,80}?)[*`]{0,2}(?::(?:\*\*)?(?:\s+|$)| [—–] )/u;
const STATED =
  /^(?:[✅❌⚠]\uFE0F? ?)?[*`]{0,2}(pass(?:ed|ing)?|ok|clean|fail(?:ed|ing|s)?|n\/a|skipped|not (?:run|configured))\b[*`]{0,2}(?: [—–-](?= )|[:,.](?= |$))? */iu;
const NO_FAULTS =
  /(?<![\d.])\b(?:0|no|zero|without|\d{1,9} expected)\s(?:\w+\s)?(?:fail|error)\w*|\b(?:fail|error)\w*: 0\b/gi;
/** These outweigh even a stated PASS. */
const FAILS = /[❌✗✘]|\bFAIL(?:ED|URE)?\b/;
const COUNTS_FAULTS =
  /(?<![\d.])(?:[1-9]\d{0,8}\s(?:\w+\s)?(?:fail(?:ed|ing|ures|s)?|errors)|1\s(?:\w+\s)?(?:failure|error))\b|\b(?:fail(?:ed|ures|ing)|errors): [1-9]/i;
/** These count only where no result is stated. */
const SOUNDS_FAILED = /\bfail|\berror|\bnot? pass|n't pass|\btimed out|\bexit(?:ed with)? (?:code |status )?[1-9]/i;
const PASSES = /[✅✓✔]|\bpass(?:ed|es|ing)?\b|\b(?:0|no) (?:\w+ )?(?:fail|error|vulnerab|issue|problem)/i;

function showsFailure(said: string, isStated: boolean): boolean {
  const rest = said.replace(NO_FAULTS, '');
  const [, passed = 0, total = 0] = /(?<![\d/])(\d{1,9})(?:\/| of )(\d{1,9}) (?:\w+ )?pass/i.exec(rest) ?? [];
  if (FAILS.test(rest) || COUNTS_FAULTS.test(rest) || Number(passed) < Number(total)) return true;
  return !isStated && SOUNDS_FAILED.test(rest);
}

function resultOfWord(word: string): string {
  if (/^fail/i.test(word)) return 'fail';
  return /^(?:pass|ok|clean)/i.test(word) ? 'pass' : 'skipped';
}

/** Any sign of a failure outweighs a PASS, so that no slip turns a red build green. */
function readCheck(written: string, isOutput: boolean): Record<'name' | 'result' | 'details', string | undefined> {
  const item = plainSpaces(written).replace(COLOUR, '');
  const [head = '', name] = (STATED.test(item) ? null : NAMED.exec(item)) ?? [];
  const rest = item.slice(head.length);
  const [stated = '', word] = STATED.exec(rest) ?? [];
  const said = (/^[❌✅]/u.exec(head)?.[0] ?? '') + rest;
  // A tool's output names tests such as "fails without a token".
  const fails = showsFailure(said, word !== undefined || isOutput);
  const otherwise = word ? resultOfWord(word) : undefined;
  const result = fails ? 'fail' : (otherwise ?? (PASSES.test(said) && !isOutput ? 'pass' : undefined));
  const lead = head + stated;
  return { name, result, details: (plainSpaces(written).startsWith(lead) ? written : item).slice(lead.length) };
}

/** Only the group `checks` holds any. With `isStrict`, a line with no result is no check, and otherwise one whose result is unknown. */
export function checkList(
  groups: Pick<ItemsSpec, 'groupOf' | 'groupAfter'>,
  heading: string,
  isStrict: boolean,
): RecordsSpec<typeof schema> {
  return {
    schema,
    codecs: { name: textCodec, result: wordCodec('result', RESULTS), details: proseCodec },
    reader: readItems({
      ...groups,
      prose: 'lines',
      readsCode: true,
      read(item, group, kind) {
        if (group !== 'checks') return null;
        const check = readCheck(item, kind === 'code');
        const isListed = kind === 'item' || kind === 'other' || (kind === 'prose' && check.name && check.details);
        return check.result || (!isStrict && isListed && !isBlank(item)) ? check : null;
      },
      print({ name, result, details }) {
        const said = [result === 'skipped' ? 'N/A' : result?.toUpperCase(), details].filter(Boolean).join(' — ');
        return name ? `${name}: ${said}` : said;
      },
      home: () => ({ group: 'checks', opening: [`## ${heading}`], marker: '- ' }),
    }),
  };
}

/** artifacts/tests/RESULTS.md: each line or row that states a result. */
export const TestResultsFile = /* @__PURE__ */ defineFormat({
  kind: 'run-test-results',
  title: 'Test Results',
  records: { checks: checkList({ groupOf: () => 'checks' }, 'Suite result', true) },
  frame: (title) => `${printHeading(1, title)}\n`,
  lints: [
    ({ doc }) => {
      const message = 'No result was found. Add a line such as "- unit tests: PASS — 40 tests".';
      return doc.checks.length === 0 ? [{ code: 'no-results', severity: 'warning', message }] : [];
    },
  ],
  queries: {
    failed: ({ doc }) => doc.checks.filter(({ result }) => result === 'fail'),
  },
});

export type TestResultsDocument = ReturnType<typeof TestResultsFile.parse>;
