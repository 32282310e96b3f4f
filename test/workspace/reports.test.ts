import { toMdast } from 'blackboard-md';
import { openWorkspace } from 'blackboard-md/workspace';
import { describe, expect, it } from 'vitest';
import { as, fixture, ids, LAYOUTS, part, play, time } from './helpers.ts';

const brief = (layout, name, options) => openWorkspace(fixture(layout)).brief(name, { ...time, ...options });
const partIds = ({ parts }) => parts.map(({ id }) => id);

describe('brief', () => {
  it.each([
    ['status', 'Builder', 'Operator'],
    ['ops', 'seo', 'Operator'],
    ['team', 'builder', 'Operator'],
    ['folders', 'tester', 'Operator'],
  ])('gives the slice of %s, the board and the review', async (layout, ...names) => {
    const workspace = openWorkspace(fixture(layout));
    const reports = [
      ...names.map((name) => workspace.brief(name, time)),
      workspace.board(time),
      workspace.review(time),
    ];
    await expect(reports.map(({ text }) => text).join('\n---\n\n')).toMatchFileSnapshot(`reports/${layout}.txt`);
  });

  it('does not grow with the traffic of others', () => {
    const withTraffic = (count) => {
      const files = fixture('ops');
      files['ops/INSIGHTS.md'] += Array.from(
        { length: count },
        (_, n) => `- 2026-03-12 ads → blog: Note ${10_000 + n}\n`,
      ).join('');
      files['ops/REQUESTS.md'] += Array.from(
        { length: count },
        (_, n) => `| R${10 + n} | 2026-03-12 | lead | blog | Theirs | | open |\n`,
      ).join('');
      return openWorkspace(files).brief('seo', time);
    };
    const [few, many] = [withTraffic(20), withTraffic(2000)];
    expect(many.text.length).toBe(few.text.length);
    expect(part(many, 'inbox').items.filter(({ to }) => !to.includes('seo') && !to.includes('all'))).toHaveLength(12);
    expect(many.text).not.toContain('Theirs');
  });

  it('tells an agent of ops the answers to its own questions that it may not have seen', () => {
    const files = fixture('ops');
    files['ops/STATE.md'] = files['ops/STATE.md'].replace(/^(\| seo .*)2026-\d\d-\d\d/m, '$12026-02-20');
    files['ops/DECISIONS.md'] += [
      '| D3 | 2026-02-01 | seo | Seen already? | Yes | 2026-02-19 |',
      '| D4 | 2026-02-01 | seo | While away? | Yes | 2026-02-21 |',
      '| D5 | 2026-02-02 | seo | Undated? | No | |',
      '| D6 | 2026-03-11 | seo | Open? | | |',
      '| D8 | 2026-02-02 | seo | Changed? | A | 2026-02-03 |',
      '| D9 | 2026-03-01 | Operator | Changed? | B (supersedes D8) | 2026-03-01 |',
      '| D7 | 2026-02-01 | blog | Long ago? | No | 2026-02-21 |\n',
    ].join('\n');
    const [seo, email, blog] = ['seo', 'email', 'blog'].map((name) => openWorkspace(files).brief(name, time));
    expect([ids(seo, 'answers'), ids(email, 'answers'), part(blog, 'answers')]).toEqual([
      ['D9', 'D4', 'D5'],
      ['D1'],
      undefined,
    ]);
    expect(email.text).toContain('D1 May the newsletter go to all 1,200 subscribers? → Yes, once a month.');
  });

  it('gives each role of a team its own files', () => {
    expect(partIds(brief('team', 'lead'))).toEqual([
      'handover',
      'decisions',
      'tasks',
      'findings',
      'questions',
      'log',
      'technical',
    ]);
    expect(partIds(brief('team', 'validator'))).toEqual(['handover', 'decisions', 'tasks', 'findings']);
    expect(['builder', 'builder-2', 'builder-9'].map((name) => ids(brief('team', name), 'findings'))).toEqual([
      ['F2'],
      ['F3'],
      [],
    ]);
    expect(brief('team', 'builder').text).not.toMatch(/address step|postcode/);
  });

  it('gives the coordinator of folders every state, and who has stopped', () => {
    const briefing = brief('folders', 'coordinator');
    expect(partIds(briefing).filter((id) => id.startsWith('state'))).toHaveLength(9);
    expect(part(briefing, 'stalls').items.map(({ agent, reason }) => `${agent} ${reason}`)).toEqual([
      'research idle',
      'design silent',
      'docs idle',
      'release blocked',
      'optimizer idle',
    ]);
  });

  it.each(LAYOUTS)('keeps within any budget in %s, and accounts for every item', (layout) => {
    const workspace = openWorkspace(fixture(layout));
    const name = workspace.agents[0].name;
    const whole = workspace.brief(name, time);
    const count = ({ parts, omitted }) =>
      [...parts.map(({ items }) => items.length), ...omitted.map((one) => one.count)].reduce((a, b) => a + b, 0);
    for (let budget = 1; budget < whole.text.length; budget += 53) {
      const cut = workspace.brief(name, { ...time, budget });
      expect(cut.text.length).toBeLessThanOrEqual(budget);
      expect(count(cut)).toBe(count(whole));
      if (budget > 120 && cut.omitted.length > 0)
        expect(toMdast(cut.text).children.at(-2).children[0].value).toBe('Left out');
    }
    expect(workspace.brief(name, { ...time, budget: whole.text.length })).toEqual(whole);
  });

  it('keeps the most needed parts, and says where the rest is', () => {
    const { parts, text } = brief('ops', 'seo', { budget: 1000 });
    expect(parts.slice(0, 2)).toEqual(brief('ops', 'seo').parts.slice(0, 2));
    expect(text).toMatch(
      /## Left out\n\n- Inbox.*: \d+ items in ops\/INSIGHTS\.md\n- State: 9 items in ops\/STATE\.md\n$/,
    );
  });

  it('refuses a name that the layout does not know, unless any may join', () => {
    expect(() => brief('ops', 'se')).toThrow(/"se" is no agent of this workspace. Use one of: lead, seo,/);
    expect(() => brief('team', 'bulder')).toThrow(/no agent/);
    expect(['Newcomer', null].map((name) => ids(brief('status', name), 'ready'))).toEqual([['T3'], ['T3']]);
  });

  it('lets no text add to the structure of a report', () => {
    const headings = (text) => {
      const session = {
        plan: text,
        handoff: text,
        state: { now: text, blockedBy: text },
        insights: [{ to: 'seo', text }],
        questions: [text],
      };
      const workspace = openWorkspace(
        play(fixture('ops'), as('seo'), (one, context) => one.endSession(session, context)),
      );
      const reports = [workspace.brief('seo', time), workspace.board(time), workspace.review(time)];
      return reports.map((report) =>
        toMdast(report.text).children.map(
          ({ type, children }) => `${type} ${type === 'table' || type === 'list' ? children.length : ''}`,
        ),
      );
    };
    expect(headings('a | b\n\n# Head\n```\n<!-- $& \n- item')).toEqual(headings('plain'));
  });
});

describe('repeatedWork', () => {
  const summary = (files, options) =>
    openWorkspace(files)
      .repeatedWork(options)
      .map(({ agent, count, locations }) => [agent, count, [...new Set(locations.map(({ path }) => path))]]);
  const both = ['tester/history.log', 'tester/log.md'];

  it('groups like actions across a log and its archive', () => {
    const files = fixture('folders');
    expect(summary(files)).toEqual([
      ['tester', 20, both],
      ['tester', 6, both],
    ]);
    expect(summary(files, { atLeast: 7 })).toHaveLength(1);
    const [
      {
        action,
        locations: [{ path, position }],
      },
    ] = openWorkspace(files).repeatedWork();
    expect(files[path].slice(position.start.offset, position.end.offset)).toContain(action);
  });

  it('counts an entry once that a crash left in both files', () => {
    const files = fixture('folders');
    files['tester/history.log'] += files['tester/log.md'].match(/^- .*\n/m)[0];
    expect(summary(files).map(([, count]) => count)).toEqual([20, 6]);
  });
});
