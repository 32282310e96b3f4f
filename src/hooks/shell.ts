// Reads a shell line far enough to see which programs it runs. It catches mistakes, not tricks.

export interface ShellCommand {
  /** The program's name without its folder, after wrappers such as `env` and `npx`. */
  program: string;
  args: string[];
  /** Variables set for this command alone. */
  variables: Record<string, string>;
  /** The files that its output is redirected to. */
  outputs: string[];
  /** Its here-document. */
  input: string;
  /** Whether that is in quotes, so that the shell passes it on as written. */
  isVerbatim: boolean;
  /** The operator before the last of its outputs, such as `>>`. */
  redirect: string;
  /** Where earlier `cd`s have led, relative to where the line began unless absolute. A `$` in it is unknown. */
  folder: string;
}

interface Simple extends Pick<ShellCommand, 'outputs' | 'input' | 'isVerbatim' | 'redirect'> {
  words: string[];
}

/** Grouping and substitution start a new scope, whose `cd` ends with it. */
type Piece = Simple | '(' | ')';

const TOKEN =
  /(?<blank>[^\S\n]+|\\\r?\n)|(?<redirect>\d?(?:<<<|<<-?|[<>]&|>[>|]?|<)(?!\()|&>>?)|(?<sum>\$?\(\([^()]*\)\))|(?<open>[$<>]?\()|(?<end>[\n;&|)`])|'(?<single>[^']*)'?|\\(?<escaped>.)|(?<plain>[^\s;&|()<>`'"\\$]+|.)/sy;
const QUOTED = /\\(?<escaped>["\\$`])|(?<open>\$\()|(?<plain>[^"\\$]+|.)/sy;

class Reader {
  readonly pieces: Piece[] = [];
  private readonly line: string;
  private at = 0;
  private state = { command: newCommand(), word: null as string | null, redirect: '', isQuoted: false };
  private readonly outer: Reader['state'][] = [];
  private awaited: { command: Simple; end: string; takesTabs: boolean }[] = [];

  constructor(line: string) {
    this.line = line;
    while (this.at < line.length) this.step();
    while (this.outer.length > 0) this.close();
    this.endCommand();
  }

  private step(): void {
    const { state, line } = this;
    if (!state.isQuoted && state.word === null && line[this.at] === '#') {
      this.at = this.lineEnd();
      return;
    }
    const pattern = state.isQuoted ? QUOTED : TOKEN;
    pattern.lastIndex = this.at;
    const { blank, redirect, sum, open, end, single, escaped, plain } = pattern.exec(line)?.groups ?? {};
    this.at = pattern.lastIndex;
    if (blank || redirect) this.endWord();
    if (redirect === '<<') state.command.isVerbatim = /^ *['"\\]/.test(line.slice(this.at, this.at + 8));
    if (redirect) state.redirect = redirect;
    else if (open) this.open(open);
    else if (end === ')' && this.outer.length > 0) this.close();
    else if (end) this.endCommand();
    else if (plain === '"') Object.assign(state, { word: state.word ?? '', isQuoted: !state.isQuoted });
    else if (!blank) state.word = (state.word ?? '') + (single ?? escaped ?? sum ?? plain);
    if (end === '\n') this.readDocuments();
  }

  private lineEnd(): number {
    const end = this.line.indexOf('\n', this.at);
    return end === -1 ? this.line.length : end;
  }

  private open(mark: string): void {
    if (mark !== '(') this.state.word = `${this.state.word ?? ''}$()`;
    this.outer.push(this.state);
    this.state = { command: newCommand(), word: null, redirect: '', isQuoted: false };
    this.pieces.push('(');
  }

  private close(): void {
    this.endCommand();
    this.pieces.push(')');
    this.state = this.outer.pop() ?? this.state;
  }

  private endWord(): void {
    const { command, word, redirect } = this.state;
    if (word === null) return;
    if (redirect === '') command.words.push(word);
    else if (redirect.endsWith('<<<')) command.input += word;
    else if (redirect.includes('<<')) this.awaited.push({ command, end: word, takesTabs: redirect.endsWith('-') });
    else if (redirect.includes('>') && !redirect.endsWith('&')) {
      command.outputs.push(word);
      command.redirect = redirect;
    }
    Object.assign(this.state, { word: null, redirect: '' });
  }

  private endCommand(): void {
    this.endWord();
    this.pieces.push(this.state.command);
    this.state.command = newCommand();
  }

  private readDocuments(): void {
    for (const { command, end, takesTabs } of this.awaited) {
      while (this.at < this.line.length) {
        const text = this.line.slice(this.at, this.lineEnd());
        this.at += text.length + 1;
        if ((takesTabs ? text.trim() : text.trimEnd()) === end) break;
        command.input += `${text}\n`;
      }
    }
    this.awaited = [];
  }
}

function newCommand(): Simple {
  return { words: [], outputs: [], input: '', isVerbatim: false, redirect: '' };
}

const WRAPPERS = new Set(
  '! { if then elif else do while until time env sudo command exec nohup nice timeout xargs npx bunx pnpm yarn'.split(
    ' ',
  ),
);
const SHELLS = new Set(['sh', 'bash', 'zsh', 'dash', 'pwsh', 'powershell']);
const DEEPEST_SHELL = 4;
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
/** Each use of a variable can multiply a word's length. */
const LONGEST_VALUE = 300;
/** Each group copies the variables, which must stay cheap. */
const MOST_VALUES = 50;
/** Stands for a folder that `mktemp` makes, which lies in no workspace. */
const TEMPORARY = '/tmp/mktemp';

function programName(word: string): string {
  return word.slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1).replace(/\.(?:exe|cmd)$/i, '');
}

function unwrap({ words, outputs, ...rest }: Simple, folder: string): ShellCommand {
  const variables: Record<string, string> = {};
  const first = words.findIndex((word, index) => {
    const [, name, value = ''] = ASSIGNMENT.exec(word) ?? [];
    if (name !== undefined) variables[name] = value;
    const isWrapperOption = index > 0 && (/^-|^[\d.]+[smh]?$|^\{\}$/.test(word) || words[index - 1] === '-u');
    return name === undefined && !isWrapperOption && !WRAPPERS.has(programName(word));
  });
  const [program = '', ...args] = first === -1 ? [] : words.slice(first);
  // In a test, `>` compares.
  return { program: programName(program), args, variables, outputs: program === '[[' ? [] : outputs, ...rest, folder };
}

/** A path as seen from the folder in which the line began. */
export function fromFolder(folder: string, path: string): string {
  return folder === '.' || /^(?:[/~]|[A-Za-z]:[\\/])/.test(path) ? path : `${folder}/${path}`;
}

function innerScript({ program, args, input }: ShellCommand): string | undefined {
  if (program === 'eval') return args.join(' ');
  if (!SHELLS.has(program)) return undefined;
  const flag = args.findIndex((word) => /^-(?:[a-z]*c|command)$/i.test(word));
  return flag === -1 ? input || undefined : args[flag + 1];
}

function withValues(piece: Simple, values: ReadonlyMap<string, string>): Simple {
  const fill = (word: string): string =>
    word.replace(/\$(?:(\w+)|\{(\w+)\})/g, (whole, bare, braced) => values.get(bare ?? braced) ?? whole);
  return values.size === 0 ? piece : { ...piece, words: piece.words.map(fill), outputs: piece.outputs.map(fill) };
}

/** Notes the variables that a command sets for the rest of the line. A value with spaces may become several words. */
function noteValues({ program, args, variables }: ShellCommand, values: Map<string, string>): void {
  if (['for', 'read', 'unset'].includes(program)) for (const name of args) values.delete(name);
  const exported = program === 'export' ? args.map((word) => ASSIGNMENT.exec(word)?.slice(1) ?? []) : [];
  for (const [name = '', value = ''] of program === '' ? Object.entries(variables) : exported) {
    if (/^\S+$/.test(value) && value.length <= LONGEST_VALUE) values.set(name, value);
    else values.delete(name);
  }
}

function commandsIn(line: string, start: string, depth: number): ShellCommand[] {
  const outer: [folder: string, values: Map<string, string>][] = [];
  const pushed: string[] = [];
  let [folder, previous, lastProgram] = [start, start, ''];
  let values = new Map<string, string>();
  return new Reader(line).pieces.flatMap((piece) => {
    if (piece === '(') outer.push([folder, values.size > MOST_VALUES ? values : new Map(values)]);
    if (piece === ')') [folder, values] = outer.pop() ?? [folder, values];
    if (typeof piece === 'string' || piece.words.length + piece.outputs.length === 0) return [];
    const command = unwrap(withValues(piece, values), folder);
    const followsMktemp = lastProgram === 'mktemp';
    lastProgram = command.program;
    noteValues(command, values);
    // Whether a branch is taken is not known.
    if (['then', 'else'].includes(piece.words[0] ?? ''))
      for (const name of Object.keys(command.variables)) values.delete(name);
    if (command.program === 'pushd') pushed.push(folder);
    if (command.program === 'popd') [previous, folder] = [folder, pushed.pop() ?? folder];
    if (followsMktemp) for (const name of Object.keys(command.variables)) values.set(name, TEMPORARY);
    if (command.program === 'cd' || command.program === 'pushd') {
      const word = command.args.findLast((one) => !/^-./.test(one)) ?? '~';
      const target = followsMktemp && word === '$()' ? TEMPORARY : word;
      [previous, folder] = [folder, target === '-' ? previous : fromFolder(folder, target)];
    }
    const script = depth < DEEPEST_SHELL ? innerScript(command) : undefined;
    if (script === undefined) return command;
    return [...commandsIn(script, folder, depth + 1), { ...command, args: [], input: '' }];
  });
}

/** The commands of a shell line in order, including those inside `$(…)`, groups and `sh -c`. */
export function shellCommands(line: string): ShellCommand[] {
  return commandsIn(line, '.', 0);
}
