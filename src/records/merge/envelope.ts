// A BOM, the line ending and the end of the file are each one choice for the whole text.
import { lineEnding, lineStart, splitLines } from '../../markdown/lines.ts';
import { mapThree, preferred, type Three } from './versions.ts';

export interface Envelope {
  /** Each text from after its BOM to its last line that is not blank. Every line has an ending. */
  readonly bodies: Three<string>;
  readonly mark: string;
  readonly ending: string;
  /** Gives the merged text its end. */
  close(text: string): string;
}

interface Parts {
  readonly mark: string;
  readonly body: string;
  /** That of the first line. A file may have others further down, which stay. */
  readonly ending: string;
  /** The blank lines at the end, or null if the last line has no ending. */
  readonly tail: string | null;
}

const ENDINGS = /\r\n?|\n/g;

export function unwrap(texts: Three<string>): Envelope {
  const parts = mapThree(texts, takeApart);
  const choose = <Name extends keyof Parts>(name: Name): Parts[Name] =>
    preferred(mapThree(parts, (own) => (own.body === '' ? parts.ours : own)[name]));
  const [ending, tail] = [choose('ending'), choose('tail')];
  return {
    bodies: mapThree(parts, (own) => (own.ending === ending ? own.body : own.body.replace(ENDINGS, ending))),
    mark: choose('mark'),
    ending,
    close: (text) => (tail === null ? text.replace(/(?:\r\n?|\n)$/, '') : text + tail.replace(ENDINGS, ending)),
  };
}

function takeApart(text: string): Parts {
  const lines = splitLines(text);
  const [start, filled] = [lineStart(lines, 0), text.trimEnd().length];
  const last = lines.starts.findLastIndex((offset) => offset < filled);
  const end = lineStart(lines, last + 1);
  const isOpen = last === lines.starts.length - 1;
  return {
    mark: text.slice(0, start),
    body: text.slice(start, end) + (isOpen ? lineEnding(lines, last) : ''),
    ending: lineEnding(lines, 0),
    tail: isOpen ? null : text.slice(end),
  };
}
