/** An initial, in a colour that follows from the name. */
export function Avatar({ name }: { name: string }) {
  const letters = [...name.toLowerCase()];
  const hue = letters.reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 360, 7);
  return (
    <span class="avatar" style={{ '--hue': hue }} aria-hidden="true">
      {letters[0]}
    </span>
  );
}
