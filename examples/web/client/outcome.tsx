import type { Outcome } from '../shared/protocol.ts';

const KIND_OF_LINE: Record<string, string> = { '+': 'added', '-': 'removed' };

function Diff({ diff }: { diff: string }) {
  const lines = diff.trimEnd().split(/\r?\n/);
  const [path, body] = [lines[1]?.replace('+++ b/', ''), lines.slice(2)];
  return (
    <figure class="diff">
      <figcaption>{path}</figcaption>
      <pre>
        {body.map((line, index) =>
          line.startsWith('@') ? (
            <span key={index} class="place">
              {line}
            </span>
          ) : (
            <span key={index} class={KIND_OF_LINE[line.charAt(0)]}>
              <span class="sign">{line.charAt(0)}</span>
              {line.slice(1)}
            </span>
          ),
        )}
      </pre>
    </figure>
  );
}

/** The diff of an accepted edit with its warnings, or the reasons for a refusal. */
export function OutcomeView({ outcome: { ok, diff, notes } }: { outcome: Outcome }) {
  return (
    <div class="outcome">
      {notes.map(({ code, message }) => (
        <p key={message} class="note" data-tone={ok ? 'warning' : 'error'}>
          <b>{ok ? 'Warning' : 'Refused'}</b> <code>{code}</code>
          <span>{message}</span>
        </p>
      ))}
      {diff !== '' && <Diff diff={diff} />}
    </div>
  );
}
