import type { TaskStatus } from 'blackboard-md';
import { memo } from 'preact/compat';
import { Avatar } from './avatar.tsx';
import { Grid, type Opened } from './grid.tsx';
import { type Card, STATUS_NAMES } from './model.ts';

const SHOWN_WHEN_EMPTY: TaskStatus[] = ['pending', 'in_progress', 'blocked', 'done'];

const TaskCard = memo(({ id, title, owner, waitsFor, isReady, isStale, isCritical, rowId }: Card) => (
  <li>
    <button type="button" class="card" tabIndex={-1} data-key={rowId}>
      <span class="meta">
        {id !== title && <span class="id">{id}</span>}
        {isCritical && <span class="critical-mark">critical</span>}
        {isReady && (
          <span class="tag" data-tone="done">
            ready
          </span>
        )}
        {isStale && (
          <span class="tag" data-tone="warning">
            stale
          </span>
        )}
      </span>
      <b class="clamped">{title}</b>
      <span class="meta">
        {owner && <Avatar name={owner} />}
        <span>{owner}</span>
        {waitsFor && <span class="waits">after {waitsFor}</span>}
      </span>
    </button>
  </li>
));

export function Columns({ cards, onOpen }: { cards: Card[]; onOpen(opened: Opened): void }) {
  const byStatus = Map.groupBy(cards, ({ status }) => status);
  const statuses = (Object.keys(STATUS_NAMES) as TaskStatus[]).filter(
    (status) => byStatus.has(status) || SHOWN_WHEN_EMPTY.includes(status),
  );
  return (
    <Grid class="columns" label="Tasks by status" onOpen={onOpen}>
      {statuses.map((status) => {
        const own = byStatus.get(status)?.sort((a, b) => Number(b.isReady) - Number(a.isReady)) ?? [];
        return (
          <section key={status} data-column={status} aria-label={STATUS_NAMES[status]}>
            <h3 data-tone={status}>
              <i class="dot" />
              {STATUS_NAMES[status]} <span class="count">{own.length}</span>
            </h3>
            <ul tabIndex={-1}>
              {own.map((card) => (
                <TaskCard key={card.rowId} {...card} />
              ))}
            </ul>
          </section>
        );
      })}
    </Grid>
  );
}
