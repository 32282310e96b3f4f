// Automated checks, as a review and the tester's results list them: `- tests: FAIL — 2 of 40`.
import * as z from 'zod/mini';
import { printHeading } from '../../markdown/print.ts';
import { textCodec } from '../../records/codec.ts';
import { defineFormat } from '../../records/define-format.ts';
import type { Finding, Located } from '../../records/diagnostic.ts';
import { type ItemsSpec, readItems } from '../../records/outline/items.ts';
import type { RecordsSpec } from '../../records/spec.ts';
import { oneOf, proseCodec, text, wordCodec } from './fields.ts';

const RESULTS = ['pass', 'fail', 'skipped'] as const;
const schema = z.object({ name: text, result: oneOf(RESULTS), details: text });

export type AutomatedCheck = z.output<typeof schema> & Located;

const NAMED = /^(?:[✅❌⚠]\uFE0F? ?)?[*`]{0,2}([^:\n]{1,80}?)[*`]{0,2}(?::(?:\*\*)?(?:\s+|$)| [—–] )/u;
const STATED =
  /^(?:[✅❌⚠]\uFE0F? ?)?[*`]{0,2}(pass(?:ed|ing)?|ok|clean|fail(?:ed|ing|s)?|n\/a|skipped|not (?:run|configured))\b[*`]{0,2}(?: [—–-](?= )|[:,.](?= |$))? */iu;
const FAILS = /❌|\bFAIL(?:ED)?\b/;
const COUNTS_FAILURES = /(?<![\d.])[1-9]\d{0,8}\s(?:\w+\s)?fail|\bfail(?:ed|ures|ing): [1-9]/i;
const COUNTS_ERRORS = /(?<![\d.])[1-9]\d{0,8}\s(?:\w+\s)?errors?\b/i;
const PASSES = /✅|\bPASS(?:ED)?\b|\d (?:\w+ )?pass|\b(?:0|no) (?:\w+ )?(?:fail|error|vulnerab|issue|problem)/i;

function resultOfWord(word: string): string {
  if (/^fail/i.test(word)) return 'fail';
  return /^(?:pass|ok|clean)/i.test(word) ? 'pass' : 'skipped';
}

/** Any sign of a failure outweighs a PASS, so that no slip turns a red build green. */
function readCheck(item: string): Record<'name' | 'result' | 'details', string | undefined> {
  const [head = '', name] = (STATED.test(item) ? null : NAMED.exec(item)) ?? [];
  const rest = item.slice(head.length);
  const [stated = '', word] = STATED.exec(rest) ?? [];
  const details = rest.slice(stated.length);
  const said = head.startsWith('❌') ? `❌ ${rest}` : rest;
  let result = word && resultOfWord(word);
  if (FAILS.test(said) || COUNTS_FAILURES.test(said.replace(/(?<!\d)\d+ expected/g, ''))) result = 'fail';
  else if (word === undefined && COUNTS_ERRORS.test(rest)) result = 'fail';
  else if (word === undefined && (PASSES.test(rest) || head.startsWith('✅'))) result = 'pass';
  return { name, result, details };
}

/** With `isStrict`, a line with no result is no check. Otherwise it is one whose result is unknown. */
export function checkList(
  groupOf: ItemsSpec['groupOf'],
  heading: string,
  isStrict: boolean,
): RecordsSpec<typeof schema> {
  return {
    schema,
    codecs: { name: textCodec, result: wordCodec('result', RESULTS), details: proseCodec },
    reader: readItems({
      groupOf,
      prose: 'lines',
      read(item) {
        const check = readCheck(item);
        return check.result || (!isStrict && check.name && check.details) ? check : null;
      },
      print({ name, result, details }) {
        const said = [result === 'skipped' ? 'N/A' : result?.toUpperCase(), details].filter(Boolean).join(' — ');
        return name ? `${name}: ${said}` : said;
      },
      home: () => ({ group: 'checks', opening: [`## ${heading}`], marker: '- ' }),
    }),
  };
}

export function unknownResults({ doc }: { doc: { checks: AutomatedCheck[] } }): Finding[] {
  return doc.checks
    .filter(({ result }) => result === null)
    .map((at) => ({
      code: 'unknown-result',
      severity: 'warning',
      message: `The check ${at.name} has no result. Start it with PASS, FAIL or N/A.`,
      at,
    }));
}

/** artifacts/tests/RESULTS.md: each line or row that states a result. */
export const TestResultsFile = /* @__PURE__ */ defineFormat({
  kind: 'run-test-results',
  title: 'Test Results',
  records: { checks: checkList(() => 'checks', 'Suite result', true) },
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
