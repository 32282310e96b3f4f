import * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import { isTimeZone } from './clock.ts';
import { refuse } from './diagnostic.ts';

const { localeError } = english();

/** zod's messages, with the commonest in words that need no knowledge of zod. */
export const issueInWords: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === 'invalid_value') return `must be one of ${issue.values.join(', ')}`;
  if (issue.code === 'invalid_type' && issue.input === undefined) return 'is missing';
  if (issue.code === 'invalid_format' && issue.format === 'date') return 'must be a day, written as YYYY-MM-DD';
  return localeError(issue);
};

type Validated<Value> = { ok: true; value: Value } | { ok: false; problem: string };

/** Parses with English messages, leaving zod's global configuration to the application. */
export function validate<Schema extends z.core.$ZodType>(schema: Schema, input: unknown): Validated<z.output<Schema>> {
  const result = z.safeParse(schema, input, { error: issueInWords });
  if (result.success) return { ok: true, value: result.data };
  const problems = result.error.issues.map(({ path, message }) => (path.length ? `${path.join('.')}: ` : '') + message);
  return { ok: false, problem: problems.join('; ') };
}

/** A caller's argument, or a refusal that names what is wrong with it. */
export function argument<Schema extends z.core.$ZodType>(
  schema: Schema,
  input: unknown,
  name: string,
): z.output<Schema> {
  const result = validate(schema, input);
  return result.ok ? result.value : refuseArgument(name, result.problem);
}

export function refuseArgument(name: string, problem: string): never {
  const [verb, it] = name === 'options' ? ['are', 'them'] : ['is', 'it'];
  return refuse({
    code: 'invalid-argument',
    message: `The ${name} ${verb} not valid (${problem}). Correct ${it} and call again.`,
  });
}

/** Text with something in it, trimmed. */
export const filledText: z.ZodMiniString<string> = z.string().check(z.trim(), z.minLength(1, 'must not be empty'));

/** One agent's name. */
export const agentName: z.ZodMiniString<string> = filledText.check(
  z.refine((name) => !/on behalf of/i.test(name), 'must be one name; give the person as onBehalfOf'),
  z.regex(
    /^(?:(?![:|])[ -~\u00a0-\uffff]){0,80}$/,
    'must be a name of up to 80 characters on one line, without ":" or "|"',
  ),
);

export const timeZoneName: z.ZodMiniString<string> = z
  .string()
  .check(z.refine(isTimeZone, 'must be an IANA time zone, such as Europe/Paris'));
