import { randomSource } from './harness.ts';

const WORDS = 'add fix check index page cache queue login `src/api.ts` refund report search export the for with'.split(
  ' ',
);
export const AGENTS = ['Builder', 'Reviewer', 'Codex', 'Writer-2', 'Planner'];

export function sentence(random, length) {
  return Array.from({ length }, () => WORDS[random(WORDS.length)]).join(' ');
}

/** A date and time that rise with `step`. */
export function stampAt(step) {
  return new Date(Date.UTC(2026, 0, 1) + step * 17 * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}

/** As many tasks as log entries. The last task is ready. */
export function board(size, seed, inBrackets = false) {
  const random = randomSource(seed);
  const rows = Array.from({ length: size }, (_, index) => {
    const status = index < size / 2 ? 'done' : index < size * 0.6 ? 'in_progress' : 'pending';
    const owner = status === 'pending' ? '' : AGENTS[random(AGENTS.length)];
    const earlier = Array.from({ length: index && random(3) }, () => `T${1 + random(Math.min(index, size / 2))}`);
    const needs = [...new Set(earlier)];
    const title = sentence(random, 3 + random(5));
    const cells = inBrackets
      ? [needs.length > 0 ? `${title} (${needs.join(',')})` : title, status, owner]
      : [title, status, owner, needs.join(', ')];
    return `| T${index + 1} | ${cells.join(' | ')} |`;
  });
  const log = rows.map((_, index) => `- ${stampAt(size - index)} − ${AGENTS[random(5)]} started T${1 + random(size)}.`);
  const header = ['ID', 'Task', 'Status', 'Owner', ...(inBrackets ? [] : ['Depends on'])];
  const table = [`| ${header.join(' | ')} |`, `|${header.map(() => '---').join('|')}|`, ...rows];
  return `# Status\n\n${table.join('\n')}\n\n## Notes / log\n\n_Newest at top._\n\n${log.join('\n')}\n`;
}

export function log(size, seed, shape) {
  const random = randomSource(seed);
  const entries = Array.from({ length: size }, (_, index) => {
    const [stamp, agent, text] = [stampAt(index), AGENTS[random(5)], sentence(random, 4 + random(8))];
    return {
      bullets: `- ${stamp} — ${agent}: ${text}`,
      lines: `[${stamp}] ${agent}: ${text}`,
      headings: `## ${stamp} — ${agent}: ${text}\n\n${sentence(random, 12)}\n\n- ${sentence(random, 5)}\n`,
      table: `| ${stamp} | ${agent} | ${text} |`,
    }[shape];
  });
  return `# Log\n\n${shape === 'table' ? '| Date | Agent | Entry |\n|---|---|---|\n' : ''}${entries.join('\n')}\n`;
}
