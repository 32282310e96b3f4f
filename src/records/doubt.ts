// Whether what stands around a word such as `Done` says that the work is not done after all.
import { foldLabel } from './names.ts';

/** A note with this label is only a remark, whatever it says. */
export const NOTE_LABEL = 'note: ';

/** What takes a word back when it follows it directly, as in `done except tests`. */
const HEDGE =
  /^:? (?:partial|partiel|parcial|parzial|teilweise|частично|a medias|except\b|but\b|no$|not\b|\w+ needed|\d\d?%|by (?:\d+[-/]\d|(?:mon|tues|wednes|thurs|fri|satur|sun)day|tomorrow|next [wms]|eo[dw]\b|(?:the )?end of))/i;
const BEFORE_REMARK = /^[\s(（,，:;*_—–-]+/;
/** Not a date such as `03/10` or `2/5/26`, and not `95% coverage`. */
const PART_OF_WHOLE = /^(?:(0|[1-9]\d*)\/([1-9]\d*)(?![\d/])(?:\D{1,20}(\d+) skipped)?|\d\d?%(?! ?[a-z]))/i;
/** A doubting word that only names what was made: `if-else removed`, `partial index added`. */
const NAMES_A_THING =
  /^(?:(?:if|when|once)[-/]\w|partial (?!fix|impl|support|cover|test|work|solution|version)\w+ (?:added|created|removed|fixed|supported|works?)\b)/i;
const BETWEEN_CLAUSES = /[,;()—–]|[.:] | [/-] /;
/** Later clauses tend to be about other work. */
const CLAUSES_READ = 2;
/** A whole clause that names a step still to come, or one that was undone. */
const UNFINISHED =
  /^(?:still |now |then )?(?:wip|in progress|(?:in|under) (?:review|qa)|blocked|unmerged|uncommitted|(?:reverted|rolled back|re ?opened)(?: (?:in|by|on|after) .*| \d.*)?|(?:pending|awaiting|needs|waiting (?:on|for)) (?:\w+ )?(?:review|merge|qa|approval|sign ?off|tests?|testing|verification|rework|fix(?:es)?)|(?:(?!(?:no|0|none|nothing|not|was|were|previously|fix\w*|from|to|as)\b)\w+ ){0,2}(?:pending|failing))$/;
const DENIAL = /~~|[❌✗⛔🚫☐⬜]|\[ \]/u;

/** `doubts` are the folded words that do so by opening the note. */
export function takesBack(note: string, doubts: readonly string[]): boolean {
  const remark = note.slice(0, 160).replace(BEFORE_REMARK, '');
  if (remark.startsWith(NOTE_LABEL) || /^was /i.test(remark)) return false;
  const [figure, part, whole, skipped = 0] = PART_OF_WHOLE.exec(remark) ?? [];
  if (HEDGE.test(note) || (figure !== undefined && !(Number(part) + Number(skipped) >= Number(whole)))) return true;
  const opening = `${openingOf(remark)} `;
  if (doubts.some((doubt) => opening.startsWith(`${doubt} `)) && !NAMES_A_THING.test(remark)) return true;
  return remark.split(BETWEEN_CLAUSES, CLAUSES_READ).some((clause) => UNFINISHED.test(openingOf(clause)));
}

/** Whether this markup before a word strikes it out or crosses it. What was struck out before it does not count. */
export function denies(lead: string): boolean {
  return lead !== '' && DENIAL.test(lead.replace(/~~[^~]*~~|^.*(?:→|->)/g, ''));
}

/** A note's first words, folded. They end before a link, whose folding would start remark's inline parser. */
export function openingOf(note: string): string {
  return foldLabel(/^[^[<&().,;:—–]{0,40}/.exec(note.replace(BEFORE_REMARK, ''))?.[0] ?? '');
}
