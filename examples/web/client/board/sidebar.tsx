// The library's board has the same typed parts in every layout, so this file knows no file names.
import { type InsightsDocument, plainText } from 'blackboard-md';
import type { AgentSummary, Stall } from 'blackboard-md/workspace';
import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Avatar } from './avatar.tsx';
import { pathsOfKind } from './model.ts';
import { Questions } from './questions.tsx';
import { useSession } from './session.ts';

const PAGE = 8;

interface ListProps<Item> {
  title: string;
  items: Item[];
  children(item: Item): ComponentChildren;
}

function List<Item>({ title, items, children }: ListProps<Item>) {
  const [limit, setLimit] = useState(PAGE);
  if (items.length === 0) return null;
  return (
    <section aria-label={title}>
      <h2>
        {title} <span class="count">{items.length}</span>
      </h2>
      <ul>
        {items.slice(0, limit).map((item, index) => (
          <li key={index}>{children(item)}</li>
        ))}
      </ul>
      {items.length > limit && (
        <button type="button" class="more" onClick={() => setLimit(limit * 4)}>
          Show more
        </button>
      )}
    </section>
  );
}

function Entry({ text, facts, tone }: { text: string; facts: (string | null)[]; tone?: string }) {
  return (
    <div data-tone={tone}>
      <p>{text}</p>
      <p class="meta">
        {tone && <i class="dot" />}
        {facts.filter(Boolean).join(' · ')}
      </p>
    </div>
  );
}

function Agent({ summary: { agent, now, blockedBy, updated }, stalls }: { summary: AgentSummary; stalls: Stall[] }) {
  const stall = stalls.find((one) => one.agent?.toLowerCase() === agent.toLowerCase());
  return (
    <div class="agent">
      <Avatar name={agent} />
      <p class="name">
        <b>{agent}</b>
        {stall && (
          <span class="tag" data-tone={stall.reason === 'blocked' ? 'blocked' : 'warning'} title={stall.detail}>
            {stall.reason}
          </span>
        )}
        <span class="meta">{updated}</span>
      </p>
      <p class="quiet clamped">{plainText(now ?? 'No work in progress')}</p>
      {blockedBy && <p class="blocked-by clamped">Blocked by: {plainText(blockedBy)}</p>}
    </div>
  );
}

export function Sidebar({ now, withheld }: { now: number; withheld: Record<string, string> }) {
  const { workspace } = useSession();
  const parts = useMemo(() => (workspace.layout ? workspace.board({ now }).parts : []), [workspace, now]);
  const agents = parts.flatMap((part) => (part.kind === 'agent' ? part.items : []));
  const stalls = parts.flatMap((part) => (part.kind === 'stall' ? part.items : []));
  const requests = parts.flatMap((part) => (part.kind === 'request' ? part.items : []));
  const findings = parts.flatMap((part) => (part.kind === 'finding' ? part.items : []));
  const questions = parts.flatMap((part) =>
    part.kind === 'decision' ? part.items.map((item) => ({ ...item, path: part.path ?? '' })) : [],
  );
  const insights = pathsOfKind(workspace, 'insights')
    .flatMap((path) => workspace.file<InsightsDocument>(path)?.doc.entries ?? [])
    .reverse()
    .sort((a, b) => (b.date ?? '').localeCompare(a.date ?? ''));
  const problems = useMemo(
    () => workspace.lint({ now }).filter(({ path }) => !(path in withheld)),
    [workspace, now, withheld],
  );
  return (
    <aside class="sidebar" aria-label="Team">
      <Questions questions={questions} />
      <List title="Files not shown" items={Object.entries(withheld)}>
        {([path, reason]) => <Entry text={reason} tone="error" facts={[path]} />}
      </List>
      <List title="Agents" items={agents}>
        {(summary) => <Agent summary={summary} stalls={stalls} />}
      </List>
      <List title="Requests" items={requests}>
        {({ id, to, text, due, status }) => (
          <Entry
            text={plainText(text)}
            tone={status}
            facts={[status.replace('_', ' '), id, to && `for ${to}`, due && `due ${due}`]}
          />
        )}
      </List>
      <List title="Findings" items={findings}>
        {({ id, component, severity, text }) => <Entry text={plainText(text)} facts={[id, severity, component]} />}
      </List>
      <List title="Insights" items={insights}>
        {({ from, to, text, date }) => (
          <Entry text={plainText(text)} facts={[`${from ?? ''} → ${to.join(', ')}`, date]} />
        )}
      </List>
      <List title="Problems" items={problems}>
        {({ path, position, code, severity, message }) => (
          <Entry text={message} tone={severity} facts={[code, `${path}:${position.start.line}`]} />
        )}
      </List>
    </aside>
  );
}
