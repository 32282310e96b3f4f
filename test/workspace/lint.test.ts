import { toMdast } from 'blackboard-md';
import { openWorkspace } from 'blackboard-md/workspace';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readAnchors, readLinks } from '../../src/markdown/links.ts';
import { as, codes, errors, fixture, ids, part, places, time, watchedTree } from './helpers.ts';

const { 'ops/BOARD.md': board, ...ops } = fixture('ops');
const edited = (path, from, to) => ({ ...ops, [path]: ops[path].replace(from, to) });
const withInsight = (text) => edited('ops/INSIGHTS.md', /$/, `- 2026-03-12 seo → ${text}\n`);

describe('rules across files', () => {
  it('warns of what time has done to the fixture', () => {
    expect(places(openWorkspace(fixture('ops')).lint(time))).toEqual([
      ...Array(2).fill('ops/REQUESTS.md overdue'),
      ...Array(3).fill('ops/STATE.md stale-state'),
    ]);
  });

  it('lints only the paths that it is given', () => {
    expect(codes(openWorkspace(ops).lint({ ...time, paths: ['./ops/requests.md'] }))).toEqual(['overdue', 'overdue']);
  });

  it('finds an area with no card or no state line', () => {
    const { 'ads/CLAUDE.md': _, ...files } = edited('ops/STATE.md', /^\| blog .*\n/m, '');
    expect(errors(files)).toEqual(['ads/CLAUDE.md unowned-area', 'ops/STATE.md unowned-area']);
  });

  it('finds unknown names', () => {
    expect(errors(withInsight('blgo, Operator, all: x'))).toEqual(['ops/INSIGHTS.md unknown-agent']);
    expect(errors(edited('ops/REQUESTS.md', '| email ', '| mail '))).toEqual(['ops/REQUESTS.md unknown-agent']);
    expect(errors(edited('CLAUDE.md', 'Coordinator: lead', 'Coordinator: boss'))).toEqual(['CLAUDE.md unknown-agent']);
  });

  it('blames an edit for a new unknown addressee only, and lets anyone correct one', () => {
    const [typo, right, other] = ['blgo: x', 'blog: x', 'ads: x'].map((text) => withInsight(text));
    const judge = (before, after) =>
      codes(openWorkspace(before).checkEdit('ops/INSIGHTS.md', after['ops/INSIGHTS.md'], as('seo')));
    expect([judge(ops, typo), judge(typo, typo), judge(typo, right), judge(right, other)]).toEqual([
      ['unknown-agent'],
      [],
      [],
      ['log-rewritten'],
    ]);
  });

  it.each([
    ['You are the seo agent, start from blog/CLAUDE.md', 1],
    ['You are the seo agent, start from seo/CLAUDE.md', 2],
    ['You are the blog agent, start from /home/shop/blog/CLAUDE.md.', 0],
    ['You are the Blog agent, start from `./blog/`', 0],
  ])('holds the card of blog against "%s"', (sentence, count) => {
    expect(errors(edited('blog/CLAUDE.md', /.*/, sentence))).toEqual(
      Array(count).fill('blog/CLAUDE.md wrong-card-path'),
    );
  });

  it('warns of a missing file and of a long log', () => {
    const { 'docs/memory.md': _, ...files } = fixture('folders');
    files['tester/log.md'] += '- 2026-03-12 11:00 — tester: More\n';
    expect(places(openWorkspace(files).lint(time))).toEqual([
      'docs/memory.md missing-file',
      'tester/log.md log-too-long',
    ]);
  });

  it.each([
    ['conflict-markers', `${ops['ops/INSIGHTS.md']}<<<<<<< a\n=======\n>>>>>>> b\n`],
    ['too-deep', `${'> '.repeat(70)}x`],
    ['unreadable-file', new Error('not UTF-8')],
  ])('goes on beside a file with %s, and says so in a briefing', (code, text) => {
    const workspace = openWorkspace(watchedTree({ ...ops, 'ops/INSIGHTS.md': text }).tree);
    expect(places(workspace.lint(time))).toContain(`ops/INSIGHTS.md ${code}`);
    const briefing = workspace.brief('seo', time);
    expect([codes(part(briefing, 'damage').items), ids(briefing, 'requests')]).toEqual([[code], ['R4']]);
    expect(places(part(workspace.board(time), 'damage').items)).toEqual([`ops/INSIGHTS.md ${code}`]);
    expect(workspace.endSession({ handoff: 'Done.' }, as('seo')).ok).toBe(true);
  });
});

describe('broken-link', () => {
  it.each([
    '[a](../seo/keywords.md#Comparison-Pages) [b](../seo/) [c](#insights) [d](../my%20notes.txt) [e](<../my notes.txt>)',
    '[a](https://example.com/a.md) [b](mailto:a@example.com) [c](../../outside.md) [d](../a.ts#L3) [e](../a.ts:12)',
    '`[a](gone.md)` \\[b](gone.md) <!-- [c](gone.md) --> [d](../unloaded.md#anything)',
  ])('accepts %s', (text) => {
    expect(errors({ ...withInsight(`blog: ${text}`), 'my notes.txt': '', 'a.ts': true, 'unloaded.md': true })).toEqual(
      [],
    );
  });

  it.each(['[a](gone.md)', '![a](seo/keywords.md)', '[a](../seo/keywords.md#gone)', '[a](#gone)'])(
    'locates %s',
    (link) => {
      const files = withInsight(`blog: see ${link}.`);
      const [{ position }] = openWorkspace(files)
        .lint(time)
        .filter(({ code }) => code === 'broken-link');
      expect(files['ops/INSIGHTS.md'].slice(position.start.offset, position.end.offset)).toBe(link);
      expect(codes(openWorkspace(ops).checkEdit('ops/INSIGHTS.md', files['ops/INSIGHTS.md'], as('seo')))).toEqual([
        'broken-link',
      ]);
    },
  );

  it('spells anchors as GitHub does', () => {
    const text =
      '# The `plan`: v2.0!\n\nÜber uns\n---\n\n## The plan v20\n\n```\n# code\n```\n\n- ## Inner\n\n<a name="Own"></a>\n';
    expect([...readAnchors(text)]).toEqual(['the-plan-v20', 'über-uns', 'the-plan-v20-1', 'inner', 'own']);
  });

  it('finds the links that remark finds', () => {
    const pieces = [
      '[a](b.md)',
      '[a b](c/d.md#e "t")',
      '![i](p.png)',
      '[',
      ']',
      '](',
      '(',
      ')',
      '`',
      '\\',
      ' ',
      'two words',
      "it's",
      '*',
      '!',
      '<b>',
      '&amp;',
      '\ny ',
      '\n\n',
      '\n- x ',
      '\n## h ',
      '[x](<a b>)',
    ];
    const remarkLinks = (node) => [
      ...(node.url === undefined ? [] : [{ url: node.url, position: node.position }]),
      ...(node.children ?? []).flatMap(remarkLinks),
    ];
    const texts = fc
      .array(fc.constantFrom(...pieces), { maxLength: 14, size: 'max' })
      .map((parts) => `x ${parts.join('')}`);
    fc.assert(
      fc.property(texts, (text) => void expect(readLinks(text)).toEqual(remarkLinks(toMdast(text)))),
      { seed: 4, numRuns: 600 },
    );
  });

  it('loses no link of a very long line, and takes none from its code', () => {
    const urls = Array.from({ length: 400 }, (_, index) => `page-${index}.md`);
    const text = urls.map((url) => `[a page](${url}) \`[no](link)\``).join(' ');
    expect(readLinks(text).map(({ url }) => url)).toEqual(urls);
  });

  it('reads cells and definitions, and no code', () => {
    const text =
      '| a | b |\n|-|-|\n| ` | [x](cell.md) ` |\n\n[d]: def.md\n\n- a\n\n  ```\n  [x](code.md)\n  ```\n\n> [x](quote.md)\n';
    expect(readLinks(text).map(({ url }) => url)).toEqual(['cell.md', 'def.md', 'quote.md']);
  });
});

describe('the board', () => {
  const lintBoard = (files, text) =>
    codes(
      openWorkspace({ ...files, 'ops/BOARD.md': text })
        .lint(time)
        .filter(({ path }) => path === 'ops/BOARD.md'),
    );

  it('has the same bytes whatever the order of the files', () => {
    const { path, text } = openWorkspace(Object.fromEntries(Object.entries(ops).reverse())).board(time);
    expect([path, text]).toEqual(['ops/BOARD.md', board]);
  });

  it('is edited, outdated, or someone’s own', () => {
    expect(lintBoard(ops, board.replace('blocked', 'done'))).toEqual(['board-edited']);
    expect(lintBoard(ops, `A note\n\n${board}`)).toEqual(['board-edited']);
    expect(lintBoard(edited('ops/STATE.md', 'Reviewing', 'Planning'), board)).toEqual(['board-outdated']);
    expect(lintBoard(ops, '# Our own board\n')).toEqual([]);
  });

  it('may be generated again or deleted, and not written by hand', () => {
    const workspace = openWorkspace(fixture('ops'));
    const texts = [workspace.board({ now: '2026-04-01' }).text, null, `${board}More\n`, '# Mine\n'];
    expect(texts.map((text) => codes(workspace.checkEdit('ops/BOARD.md', text, as('lead'))))).toEqual([
      [],
      [],
      ['board-edited'],
      ['board-edited'],
    ]);
  });
});
