import { eastAsianWidth } from 'get-east-asian-width';

const ASCII = /^[ -~]*$/;
const GLYPH =
  /(\p{RI}{2}|(?:\p{Emoji_Presentation}|\p{Emoji}\uFE0F)(?:\p{Emoji_Modifier}|\u200D\p{Emoji}|\uFE0F)*)|([\p{Mn}\p{Me}\p{Cf}])|./gsu;

/** The columns that text takes in an editor or terminal: two for emoji and East Asian characters. */
export function displayWidth(text: string): number {
  if (ASCII.test(text)) return text.length;
  let width = 0;
  for (const [glyph, emoji, invisible] of text.matchAll(GLYPH)) {
    if (invisible === undefined) width += emoji === undefined ? eastAsianWidth(glyph.codePointAt(0) ?? 0) : 2;
  }
  return width;
}
