// Who an entry is from and for, at the start of its text.
import { memoize } from '../../markdown/memo.ts';

export interface Byline {
  readonly author: string;
  readonly authorAt: number;
  readonly to: string | undefined;
  /** Where the text after it starts. */
  readonly end: number;
}

/** Words that label an entry, and so are no author: `Fix: the login page`. */
const LABELS = new Set(
  (
    'note notes fix fixed feat feature chore docs doc test tests refactor perf style build ci revert bug bugfix hotfix ' +
    'update updated decision decided session run batch step phase sprint task todo done wip added add changed removed ' +
    'started start finished completed blocked blocker status result results summary goal next issue error warn warning ' +
    'info debug important context reason lesson insight idea question answer release released deploy deployed setup ' +
    'init kickoff review plan progress milestone entry log day date time wake sleep action ingest query lint http https'
  ).split(' '),
);
const AGENT_WORD =
  /\b(?:agent|bot|claude|codex|gemini|gpt|copilot|cursor|lead|manager|coordinator|orchestrator|supervisor|operator|builder|reviewer|validator|planner|architect|engineer|developer|tester|worker|writer|designer|researcher|human|qa|pm|ceo|cto)(?:[ -]?\d{1,3}| [A-Z]| code| cli)?$/i;

export function isKnownAgent(name: string): boolean {
  return AGENT_WORD.test(name) && /^(?:\p{Lu}[^ ]* ){0,2}[^ ]+$/u.test(name);
}

/** Whether a bare label is more likely an agent than a topic. A name that is not gets written with an `@`. */
export const looksLikeName: (label: string) => boolean = memoize((label) => {
  if (isKnownAgent(label)) return true;
  const isOneWord = /^[\p{Script=Latin}\p{Script=Cyrillic}][\p{L}\p{N}_.-]{1,31}$/u.test(label);
  return (
    isOneWord && label !== label.toUpperCase() && !LABELS.has(label.toLowerCase()) && !/^v\d|\.\w{1,4}$/.test(label)
  );
});

const ADDRESSED =
  /^([*_]{0,2})([^:：→\n]{1,80}?)\1 ?(?:→|->|=>) ?((?:\([^()\n]{0,80}\)|[^:：(\n]){1,400}?)(?:[*_]{0,2}[:：][*_]{0,2}(?: +|$)| [—–−|] |$)/;
const BRACKETED =
  /^(\*{0,2}[[(]|\*\*|`)([^:：→\n[\]()*`]{1,80}?) ?(?:→|->|=>) ?([^:：\n[\]()*`]{1,400})(?:[\])]\*{0,2}|\*\*|`)(?::| [—–−|-])?(?: +|$)/;
const FROM_TO = /^(From:? )([^:,;\n]{1,80}?)[,;]? (?:To|For):? ([^:—–|\n]{1,400}?)(?:: | [—–−|-] |$)/;
const AT_NAME = /^@([^:\n]{1,120}):(?: +|$)/;
const LABELLED =
  /^(\*\*|`|\[|)([^:：|[\]*`\n]{1,40}?)(?:(?:\*\*|`|\]|)[:：](?:\*\*)?(?: +|$)|(\*\*|`|\]|)( [—–−|·-] )|\](?: +|$))/;

/** Reads `A → B, C:`, `@A:`, `A:`, `**A**:`, `[A]` or `A |`. */
export function readByline(text: string, isAddressed: boolean): Byline | null {
  // The same few names open most entries, and nothing after their colon changes the reading.
  const end = text.indexOf(': ') + 2;
  const opening = end > 1 && end < 80 && text[end] !== ' ' ? text.slice(0, end) : '';
  const isWhole = opening !== '' && !opening.includes('(') && !opening.startsWith('From');
  if (!isWhole) return matchByline(text, isAddressed);
  return isAddressed ? readAddressedOpening(opening) : readOpening(opening);
}

const readOpening = memoize((opening) => matchByline(opening, false));
const readAddressedOpening = memoize((opening) => matchByline(opening, true));

function matchByline(text: string, isAddressed: boolean): Byline | null {
  const addressed = isAddressed ? (FROM_TO.exec(text) ?? BRACKETED.exec(text) ?? ADDRESSED.exec(text)) : null;
  if (addressed) {
    const [whole, mark = '', author = '', to = ''] = addressed;
    // `Moved docs → wiki` is a sentence. The words of a name agree in case.
    const isName = author.split(' ').length <= 4 && (!/^\p{Lu}.* \p{Ll}+$/u.test(author) || AGENT_WORD.test(author));
    const opensBracket = author.lastIndexOf('(') > author.lastIndexOf(')');
    if (isName && !opensBracket)
      return { author, authorAt: mark.length, to: to.replace(/^\*\*(?=[^*]*$)/, ''), end: whole.length };
  }
  const [marked, name] = (text.charCodeAt(0) === 64 && AT_NAME.exec(text)) || [];
  if (marked !== undefined && name !== undefined)
    return { author: name, authorAt: 1, to: undefined, end: marked.length };
  const [whole, opening = '', author = '', , dash] = LABELLED.exec(text) ?? [];
  if (whole === undefined) return null;
  // A topic stands before a dash more often than a name does.
  const isAuthor = dash !== undefined && opening !== '[' ? isKnownAgent(author) : looksLikeName(author);
  return isAuthor ? { author, authorAt: opening.length, to: undefined, end: whole.length } : null;
}
