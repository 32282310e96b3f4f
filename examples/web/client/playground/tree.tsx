import { useState } from 'preact/hooks';

const PAGE = 100;
const LONGEST_SUMMARY = 80;

/** The source is in the editor already. */
function printed(name: string, value: unknown): string {
  return name === 'source' ? `"…" (${String(value).length} characters)` : JSON.stringify(value);
}

/** A record's first few texts, or how long a list is. */
export function summaryOf(value: object): string {
  if (Array.isArray(value)) return `[${value.length}]`;
  const texts = Object.values(value).filter((item) => typeof item === 'string' && item !== '');
  return texts.slice(0, 3).join(' · ').slice(0, LONGEST_SUMMARY) || '{…}';
}

function Branch({ name, value, openDepth }: { name: string; value: object; openDepth: number }) {
  const [isOpen, setOpen] = useState(openDepth > 0);
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {name} <span class="quiet">{summaryOf(value)}</span>
      </summary>
      {isOpen && <Tree value={value} openDepth={openDepth - 1} />}
    </details>
  );
}

/** Any JSON value. Only open branches are rendered, and of a list only the first item starts open. */
export function Tree({ value, openDepth }: { value: object; openDepth: number }) {
  const [limit, setLimit] = useState(PAGE);
  const entries = Object.entries(value);
  return (
    <ul class="tree">
      {entries.slice(0, limit).map(([name, item], index) => (
        <li key={name}>
          {typeof item === 'object' && item !== null && Object.keys(item).length > 0 ? (
            <Branch name={name} value={item} openDepth={Array.isArray(value) && index > 0 ? 0 : openDepth} />
          ) : (
            <p>
              {name}: <span data-type={typeof item}>{printed(name, item)}</span>
            </p>
          )}
        </li>
      ))}
      {entries.length > limit && (
        <li>
          <button type="button" class="more" onClick={() => setLimit(limit * 4)}>
            Show more
          </button>
        </li>
      )}
    </ul>
  );
}
