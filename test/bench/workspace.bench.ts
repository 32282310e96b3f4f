import { openWorkspace, scaffold } from 'blackboard-md/workspace';
import { fixture } from '../workspace/fixture.ts';
import { sentence, stampAt } from './documents.ts';
import { atLeast, atMost, ms, printTable, race, randomSource, rivals } from './harness.ts';

const time = { now: '2026-03-12T12:00:00Z', timeZone: 'UTC' };

/** Nine in ten entries are insights or log entries, and one in twenty has a link. The rest are requests or to-dos. */
function workspaceOf(layout, agents, entries, seed) {
  const random = randomSource(seed);
  const names = Array.from({ length: agents }, (_, index) => `agent-${index}`);
  const files = scaffold({ layout, agents: names, coordinator: names[0], ...time });
  const add = (path, line) => {
    files[path] += `${files[path].includes('\n- ') || line.startsWith('|') ? '' : '\n'}${line}\n`;
  };
  for (let index = 0; index < entries; index++) {
    const [from, to] = [names[random(agents)], names[random(agents)]];
    const link = index % 20 === 0 ? ` [${sentence(random, 2)}](../CLAUDE.md#session-routine)` : '';
    const [stamp, text] = [stampAt(index), sentence(random, 6 + random(8)) + link];
    const [date, isOpen] = [stamp.slice(0, 10), random(10) === 0];
    if (layout === 'ops' && index % 10 === 9)
      add('ops/REQUESTS.md', `| R${index} | ${date} | ${names[0]} | ${to} | ${text} | | ${isOpen ? 'open' : 'done'} |`);
    else if (layout === 'ops') add('ops/INSIGHTS.md', `- ${date} ${from} → ${to}: ${text}`);
    else if (index % 10 === 9) add(`${to}/todo.md`, `- [${isOpen ? ' ' : 'x'}] ${text}`);
    else add(`${from}/${index < entries - agents * 8 ? 'history.log' : 'log.md'}`, `- ${stamp} — ${from}: ${text}`);
  }
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text).toString()]));
}

const contenders = {
  lint: (files) => openWorkspace(files).lint(time),
  brief: (files) => openWorkspace(files).brief('agent-1', time),
  board: (files) => openWorkspace(files).board(time),
};

const SIZES = [
  [10, 1000],
  [10, 10_000],
  [100, 10_000],
];

const [times, growth] = [[], []];
for (const layout of ['ops', 'folders']) {
  const measured = SIZES.map(([agents, entries]) => {
    const inputs = [1, 2].map((seed) => workspaceOf(layout, agents, entries, seed));
    const faults = contenders.lint(inputs[0]).filter(({ severity }) => severity === 'error');
    if (faults.length > 0) throw new Error(`The input is not clean: ${faults[0].message}`);
    const own = race(contenders, inputs, 300);
    const start = performance.now();
    for (const text of Object.values(inputs[0])) rivals.remark(text);
    const remark = performance.now() - start;
    const row = { 'lint, ms': ms(own.lint), 'brief, ms': ms(own.brief), 'board, ms': ms(own.board) };
    times.push({
      Layout: layout,
      Agents: agents,
      Entries: entries,
      ...row,
      'lint against remark': atLeast(remark / own.lint, 15),
    });
    return own;
  });
  const ratios = Object.keys(contenders).map((name) => [name, atMost(measured[2][name] / measured[0][name], 13)]);
  growth.push({ Layout: layout, ...Object.fromEntries(ratios) });
}
printTable('Workspaces, from the map to the result', times);
printTable('Workspaces: time for ten times the agents and entries', growth);

const cases = [
  ['status fixture', fixture('status'), 'Builder'],
  ['ops fixture', fixture('ops'), 'seo'],
  ['team fixture', fixture('team'), 'builder'],
  ['folders fixture', fixture('folders'), 'tester'],
  ['ops, 100 agents, 10,000 entries', workspaceOf('ops', 100, 10_000, 1), 'agent-1'],
  ['folders, 100 agents, 10,000 entries', workspaceOf('folders', 100, 10_000, 1), 'agent-1'],
];
printTable(
  'A briefing beside all the files, in characters',
  cases.map(([name, files, agent]) => {
    const workspace = openWorkspace(files);
    const all = workspace.paths.reduce((sum, path) => sum + files[path].length, 0);
    const { length } = workspace.brief(agent, time).text;
    return { Workspace: name, Briefing: length, 'All files': all, Share: `${((100 * length) / all).toFixed(1)}%` };
  }),
);
