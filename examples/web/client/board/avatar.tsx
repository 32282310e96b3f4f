/** An initial, in a colour that follows from the name. */
export function Avatar({ name }: { name: string }) {
  const letters = [...name.toLowerCase()];
  const hue = letters.reduce((sum, letter) => (sum + (letter.codePointAt(0) ?? 0) * 137) % 360, 0);
  return (
    <span class="avatar" style={{ '--hue': hue }} aria-hidden="true">
      {letters[0]}
    </span>
  );
}
