import fc from 'fast-check';

const KINDS = ['record', 'record', 'record', 'prose', 'word', 'word', 'remove', 'move', 'pad', 'crlf'];
export const handEdits = fc.array(fc.tuple(fc.constantFrom(...KINDS), fc.nat(60), fc.nat(60)), {
  minLength: 1,
  maxLength: 3,
});

/** Edits that heed neither rules nor Markdown. Each new text holds a word that stands nowhere else. */
export function byHand({ text, additions }, edits, side) {
  const lines = text.split('\n');
  let ending = '\n';
  for (const [step, [kind, place, choice]] of edits.entries()) {
    const [at, word] = [place % lines.length, `${side}${step}`];
    const addition = additions[choice % additions.length];
    const like = [...lines.keys()].filter((index) => lines[index].slice(0, 2) === addition.slice(0, 2));
    if (kind === 'record')
      lines.splice((like[place % like.length] ?? at) + (choice % 2), 0, addition.replaceAll('@', word));
    if (kind === 'prose') lines.splice(at, 0, ['@', '\n@\n', '- @', '## @'][choice % 4].replace('@', word));
    if (kind === 'word') {
      const ends = [...lines[at].matchAll(/[a-z]\b/g)].map(({ index }) => index + 1);
      const end = ends[choice % ends.length] ?? lines[at].length;
      lines[at] = `${lines[at].slice(0, end)} ${word}${lines[at].slice(end)}`;
    }
    if (kind === 'remove') lines.splice(at, 1);
    if (kind === 'move') lines.splice(choice % lines.length, 0, ...lines.splice(at, 1));
    if (kind === 'pad') lines[at] = lines[at].replaceAll(' |', '   |');
    if (kind === 'crlf') ending = '\r\n';
  }
  return lines.join('\n').replaceAll('\n', ending);
}

export const newWords = (text) => (text.match(/\b[XY]\d\b/g) ?? []).sort();

export function recordsOf(format, text) {
  const { source, diagnostics, ...doc } = format.parse(text);
  const plain = (record) =>
    JSON.stringify({ ...record, position: null, fields: Object.entries(record.fields ?? {}).sort() });
  return Object.values(doc).map((value) => (Array.isArray(value) ? value.map(plain).sort() : value));
}
