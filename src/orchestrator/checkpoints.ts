// Which conditions of a change need a person's word first.
import { parse } from 'jsonc-parser';
import * as z from 'zod/mini';
import { listed } from '../records/diagnostic.ts';
import { foldLabel } from '../records/names.ts';
import { argument, filledText } from '../records/validate.ts';
import { baseName } from '../workspace/paths.ts';
import type { Category } from './formats/questions.ts';
import { covers } from './scopes/pattern.ts';

const amount = z.number().check(z.nonnegative());
const texts = z.optional(z.array(filledText));

const fileSchema = z.strictObject({
  path: filledText,
  /** The texts, where they are at hand. `before` is null for a new file, and `after` for a deleted one. */
  before: z.optional(z.nullable(z.string())),
  after: z.optional(z.nullable(z.string())),
  /** Counted from the texts unless set. */
  deletedLines: z.optional(amount),
});

const changeSchema = z.strictObject({
  files: z.optional(z.array(z.union([filledText, fileSchema]))),
  /** Shell commands or SQL that are to be run. */
  commands: texts,
  /** What no path shows. */
  authentication: z.optional(z.boolean()),
  publicApi: z.optional(z.boolean()),
  dependencies: texts,
  irreversible: texts,
  /** The estimate, and the most that needs no word, in one currency. */
  cost: z.optional(amount),
  costLimit: z._default(amount, 2),
  /** The paths that are allowed. A run fills in those of its plan. */
  scope: z.optional(z.array(z.string())),
});

export type PlannedWork = z.input<typeof changeSchema>;
type File = z.output<typeof fileSchema>;

export interface Checkpoint {
  condition: 'authentication' | 'schema' | 'dependency' | 'deletion' | 'irreversible' | 'cost' | 'scope';
  /** The category to `ask` under. */
  category: Category;
  /** The paths, names or commands that meet it. */
  evidence: string[];
  message: string;
}

const MOST_DELETED_LINES = 50;
const SENSITIVE =
  /\b(?:o?auth[nz\d]?|authenticat\w+|authori[sz]\w+|log ?in|sessions?|jwt|sso|saml|passwords?|credentials?|secrets?|permissions?|acls?|rbac|crypto|encrypt\w*|security|env)\b/;
const CONTRACT =
  /\b(?:migrations?|migrate|schemas?|openapi|swagger|public api)\b| (?:sql|proto|graphql|gql|prisma|avsc|d ts)$/;
const MANIFEST =
  /^(?:package\.json|composer\.json|requirements[\w.-]*\.txt|pyproject\.toml|pipfile|cargo\.toml|go\.mod|gemfile|pom\.xml|build\.gradle(?:\.kts)?|.*\.csproj)$/i;
const INSTALLS =
  /\b(?:(?:npm|pnpm|yarn|bun) (?:add|install|i)|(?:pip3?|gem) install|(?:uv|poetry|cargo|bundle) add|go get|composer require)(?: -(?!r\b)\S{1,40}){0,8} [\w@]/;
const IRREVERSIBLE =
  /\b(?:drop (?:table|database|schema|column)|truncate \w|delete from|git (?:-[cC] \S{1,200} |--\S{1,200} ){0,4}(?:push\b.{0,200} (?:--force|-f\b|--delete|\+)|reset --hard|rebase|filter-(?:branch|repo)|clean -\w{0,4}f)|rm -\w{0,4}r|(?:npm|cargo) publish|terraform (?:apply|destroy)|kubectl delete|deploy\b.{0,80}\bprod|sendmail)/i;

/** The lines of one text that the other lacks, wherever they stand. */
function linesOnlyIn(text: string, other: string): string[] {
  const linesOf = (own: string): string[] => (own === '' ? [] : own.replace(/\r?\n$/, '').split(/\r\n?|\n/));
  const left = new Map<string, number>();
  for (const line of linesOf(other)) left.set(line, (left.get(line) ?? 0) + 1);
  return linesOf(text).filter((line) => (left.set(line, (left.get(line) ?? 0) - 1).get(line) ?? 0) < 0);
}

/** Each dependency with its major version. */
function dependenciesIn(json: string): Set<string> {
  const groups = Object.entries(parse(json) ?? {}).filter(([key]) => /dependencies$|^require/i.test(key));
  return new Set(
    groups.flatMap(([, group]) =>
      Object.entries(group ?? {}).map(([name, range]) => `${name}@${/\d+/.exec(String(range))?.[0] ?? range}`),
    ),
  );
}

/** A manifest whose texts are not given may have gained anything. */
function newDependencies({ path, before, after }: File): string[] {
  if (!MANIFEST.test(baseName(path)) || after === null) return [];
  if (before === undefined || after === undefined) return [path];
  if (!path.endsWith('.json'))
    return linesOnlyIn(after, before ?? '').some((line) => /^\s*[^\s#]/.test(line)) ? [path] : [];
  const known = dependenciesIn(before ?? '');
  return [...dependenciesIn(after)].filter((name) => !known.has(name));
}

function deletions(files: readonly File[]): string[] {
  const count = ({ before, after, deletedLines }: File): number =>
    deletedLines ?? (before && after !== undefined ? linesOnlyIn(before, after ?? '').length : 0);
  const lines = files.reduce((sum, file) => sum + count(file), 0);
  return [
    ...files.flatMap(({ path, after }) => (after === null ? path : [])),
    ...(lines > MOST_DELETED_LINES ? [`${lines} lines`] : []),
  ];
}

/**
 * The conditions that this change meets. Paths and commands are judged by their words, so state what those do not show.
 * @throws BlackboardError if the change is not described as the type says.
 */
export function checkpoints(change: PlannedWork): Checkpoint[] {
  const { commands = [], cost = 0, costLimit, scope, ...given } = argument(changeSchema, change, 'change');
  const files = (given.files ?? []).map((file): File => (typeof file === 'string' ? { path: file } : file));
  const paths = files.map(({ path }) => path);
  const named = (pattern: RegExp): string[] => paths.filter((path) => pattern.test(foldLabel(path.slice(-200))));
  const conditions: [Checkpoint['condition'], Category, string, string[]][] = [
    [
      'authentication',
      'security',
      'touches authentication or security',
      [...named(SENSITIVE), ...(given.authentication ? ['as stated'] : [])],
    ],
    [
      'schema',
      'schema',
      'alters a schema or a public API',
      [...named(CONTRACT), ...(given.publicApi ? ['as stated'] : [])],
    ],
    [
      'dependency',
      'dependency',
      'adds a dependency',
      [
        ...(given.dependencies ?? []),
        ...files.flatMap(newDependencies),
        ...commands.filter((one) => INSTALLS.test(one)),
      ],
    ],
    ['deletion', 'other', `deletes a file or more than ${MOST_DELETED_LINES} lines`, deletions(files)],
    [
      'irreversible',
      'irreversible',
      'cannot be undone',
      [...(given.irreversible ?? []), ...commands.filter((one) => IRREVERSIBLE.test(one))],
    ],
    ['cost', 'cost', `costs more than ${costLimit}`, cost > costLimit ? [String(cost)] : []],
    [
      'scope',
      'scope-change',
      'reaches beyond the plan',
      paths.filter((path) => scope?.some((glob) => covers(glob, path)) === false),
    ],
  ];
  return conditions
    .filter(([, , , evidence]) => evidence.length > 0)
    .map(([condition, category, words, evidence]) => ({
      condition,
      category,
      evidence,
      message: `The change ${words} (${listed(evidence)}). Ask a person first.`,
    }));
}
