import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, type TestContext, test } from 'node:test';
import { StatusFile } from 'blackboard-md';
import { updateFile } from 'blackboard-md/node';
import { scaffold } from 'blackboard-md/workspace';
import type { Page } from 'playwright-core';
import { sampleFiles } from '../shared/sample.ts';
import { largeBoard, launch, serve, visit } from './setup.ts';

const browser = await launch();
after(() => browser.close());

async function openBoard(t: TestContext, files?: Record<string, string>, actor?: string) {
  const server = await serve(t, files, actor);
  const page = await visit(t, browser, server.url);
  await page.getByRole('complementary').waitFor();
  return { ...server, page };
}

const card = (page: Page, status: string, id: string) => page.locator(`[data-column=${status}] [data-key="${id}"]`);
const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const focused = (page: Page) => page.locator(':focus').getAttribute('data-key');
const keysOf = (page: Page, selector: string) =>
  page.locator(selector).evaluateAll((items) => items.map((item) => item.dataset.key));
const withoutTimes = (text: string) => text.replace(/\d{4}-\d\d-\d\d( \d\d:\d\d)?/g, 'DATE');

async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

test('shows tasks, the critical path, agents, requests, insights and questions', async (t) => {
  const { page } = await openBoard(t);
  assert.deepEqual(await keysOf(page, '[data-column=in_progress] .card'), ['T4', 'T12']);
  assert.deepEqual(await keysOf(page, '.card:has-text("ready")'), ['T10']);
  assert.deepEqual(await keysOf(page, '.card:has-text("stale")'), ['T12']);
  assert.deepEqual(await keysOf(page, '.node[data-critical=true]'), ['T4', 'T7', 'T9', 'T14', 'T15']);
  const lines = (name: string, selector: string) => region(page, name).locator(selector).allTextContents();
  assert.deepEqual(await lines('Agents', 'b'), ['lead', 'backend', 'frontend', 'content', 'qa']);
  assert.deepEqual(await lines('Requests', 'p:first-child'), [
    'Give qa a set of test cards',
    'Write the copy for order emails',
  ]);
  assert.equal((await lines('Insights', 'p:first-child'))[0], 'Prices arrive in cents, with tax included.');
  assert.deepEqual(await lines('Waiting for you', 'b'), [
    'Is the return window 14 or 30 days?',
    'May guests pay without an account?',
  ]);
  await page.getByLabel('Show finished').check();
  await page.locator('.node[data-key=T1]').waitFor();
});

test('follows the files on disk, and keeps the focus on a task that moves', async (t) => {
  const { page, root, edit } = await openBoard(t);
  await card(page, 'pending', 'T10').focus();
  await updateFile(join(root, 'STATUS.md'), (text) => StatusFile.claim(text, 'T10', { actor: 'content' }));
  await card(page, 'in_progress', 'T10').waitFor();
  assert.equal(await focused(page), 'T10');
  edit('ops/STATE.md', (text) => text.replace('Sketching the basket', 'Drawing icons'));
  await region(page, 'Agents').getByText('Drawing icons').waitFor();
});

test('claims and finishes by keyboard alone, and shows the diff before and after', async (t) => {
  const { page, read } = await openBoard(t);
  await press(page, '/', 'Tab', 'Tab', 'Tab');
  assert.equal(await focused(page), 'T4');
  await press(page, 'ArrowRight');
  assert.equal(await focused(page), 'T7');
  await press(page, 'Tab', 'End', 'ArrowRight', 'ArrowLeft', 'Home');
  assert.equal(await focused(page), 'T10');

  const before = read('STATUS.md');
  await press(page, 'Enter');
  await page.getByRole('dialog').waitFor();
  await press(page, 'Space');
  const added = [
    '+| T10 | Set up the help site     | in_progress | Operator |              |',
    '+- DATE − Operator started T10.',
  ];
  await page.locator('dialog .diff').waitFor();
  assert.deepEqual((await page.locator('dialog .added').allTextContents()).map(withoutTimes), added);
  assert.equal(read('STATUS.md'), before);

  await press(page, 'Enter');
  await card(page, 'in_progress', 'T10').and(page.locator(':focus')).waitFor();
  assert.deepEqual((await page.locator('.receipt .added').allTextContents()).map(withoutTimes), added);

  await press(page, 'Enter');
  await page.getByRole('dialog').waitFor();
  await press(page, 'ArrowRight', 'Enter');
  await card(page, 'done', 'T10').waitFor();
  const { ok, changes } = StatusFile.checkEdit(before, read('STATUS.md'), { actor: 'Operator' });
  assert.deepEqual([ok, changes.length], [true, 4]);
});

test('blocks a task once it has a reason', async (t) => {
  const { page, read } = await openBoard(t);
  await card(page, 'in_progress', 'T4').click();
  await page.getByRole('radio', { name: 'Block' }).click();
  await page.getByRole('dialog').getByText('missing-reason').waitFor();
  await page.getByRole('dialog').getByLabel('Reason').fill('No API key | yet');
  await press(page, 'Enter');
  await card(page, 'blocked', 'T4').waitFor();
  assert.equal(StatusFile.parse(read('STATUS.md')).log[0]?.text, 'Operator blocked T4: No API key | yet');
});

test('tells the reason for a refusal, and writes nothing', async (t) => {
  const { page, read } = await openBoard(t);
  const before = read('STATUS.md');
  await page.locator('.node[data-key=T8]').click();
  await page.getByRole('radio', { name: 'Claim' }).click();
  await page.getByRole('dialog').getByText('T8 cannot start while T4 is in progress with backend.').waitFor();
  await press(page, 'Enter', 'Escape');
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
  assert.equal(await focused(page), 'T8');
  assert.equal(read('STATUS.md'), before);
});

test('refuses a move that was chosen before an agent took the task, until it is chosen again', async (t) => {
  const { page, root } = await openBoard(t);
  await card(page, 'pending', 'T10').click();
  await page.getByRole('radio', { name: 'Finish' }).click();
  await updateFile(join(root, 'STATUS.md'), (text) => StatusFile.claim(text, 'T10', { actor: 'content' }));
  await page.getByRole('dialog').getByText('stale-view').waitFor();
  await page.getByRole('radio', { name: 'Finish' }).click();
  await press(page, 'Enter');
  await card(page, 'done', 'T10').and(page.locator(':focus')).waitFor();
});

test('answers a question', async (t) => {
  const { page, read } = await openBoard(t);
  const before = read('ops/DECISIONS.md');
  await page.getByRole('button', { name: '14 or 30 days' }).press('Enter');
  await page.getByLabel('Your answer').fill('30');
  await press(page, 'Enter');
  await page.getByRole('heading', { name: 'Waiting for you 1' }).and(page.locator(':focus')).waitFor();
  assert.equal(
    withoutTimes(read('ops/DECISIONS.md')),
    withoutTimes(before).replace('|        |            |', '| 30     | DATE |'),
  );
});

test('lets no agent answer', async (t) => {
  const { page } = await openBoard(t, sampleFiles(), 'qa');
  await page.getByRole('button', { name: '14 or 30 days' }).click();
  await page.getByLabel('Your answer').fill('30');
  await page.getByRole('dialog').getByText('human-only').waitFor();
});

test('never renders the text of a file as HTML', async (t) => {
  const markup = '<img src=x onerror=alert(1)><u>bold</u>';
  const files = sampleFiles();
  const words = ['Set up the help site', 'Sketching the basket', 'set of test cards', 'in cents', 'without an account'];
  for (const [path, text] of Object.entries(files))
    files[path] = text.replace(new RegExp(words.join('|'), 'g'), `${markup} \`${markup}\` &lt;u&gt;`);
  const { page } = await openBoard(t, files);
  await card(page, 'pending', 'T10').click();
  await page.getByRole('radio', { name: 'Claim' }).click();
  for (const place of ['.card', '.node', '.agent', '.questions', 'dialog h2', 'dialog .diff'])
    await page.locator(place).filter({ hasText: markup }).first().waitFor();
  assert.equal(await page.locator('main :is(img, u, script)').count(), 0);
  await assert.rejects(
    page.evaluate(() => Object.assign(document.body, { innerHTML: '<u>' })),
    /TrustedHTML/,
  );
});

test('works in a broken file, with a cycle and a doubled id', async (t) => {
  const rows = ['A | One | pending | B', 'B | Two | pending | A', 'C | Three | wat | ', 'C | Four | pending | '];
  const text = `| ID | Task | Status | Depends on |\n|-|-|-|-|\n${rows.map((row) => `| ${row} |\n`).join('')}`;
  const { page } = await openBoard(t, { 'STATUS.md': text });
  assert.equal(await page.locator('.card').count(), 4);
  assert.deepEqual(await keysOf(page, '.node'), ['C', 'A', 'B']);
  await region(page, 'Problems').getByText('dependency-cycle').first().waitFor();
  await page.locator('.card', { hasText: 'Four' }).click();
  await page.getByRole('radio', { name: 'Claim' }).click();
  await page.getByRole('dialog').getByText('duplicate-id').waitFor();
});

test('starts on an empty folder, and picks up each task file', async (t) => {
  const { page, root } = await openBoard(t, {});
  await page.getByText('No tasks yet.').waitFor();
  writeFileSync(join(root, 'STATUS.md'), largeBoard(5));
  await card(page, 'done', 'T1').waitFor();
  await updateFile(join(root, 'docs/STATUS.md'), (text) => text, { initial: largeBoard(2) });
  await page.getByLabel('Task file').selectOption('docs/STATUS.md');
  await page.getByText('0 of 2 finished').waitFor();
  assert.deepEqual(await keysOf(page, '.node, .card:has-text("critical")'), [], 'nothing depends on anything');
});

for (const layout of ['team', 'folders'] as const) {
  test(`reads the ${layout} layout`, async (t) => {
    const { page } = await openBoard(t, scaffold({ layout, agents: ['lead', 'builder'], coordinator: 'lead' }));
    assert.deepEqual((await region(page, 'Agents').locator('b').allTextContents()).sort(), ['builder', 'lead']);
  });
}

test('at 1,000 tasks, reaches and filters them all, and a change redraws only its own card', async (t) => {
  const { page, edit } = await openBoard(t, { 'STATUS.md': largeBoard(1000) });
  await card(page, 'pending', 'T201').press('End');
  assert.equal(await focused(page), 'T1000');
  const touched = await page.evaluateHandle(() => {
    const keys = new Set<string | undefined>();
    const options = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver((records) => {
      for (const { target } of records) keys.add(target.parentElement?.closest<HTMLElement>('[data-key]')?.dataset.key);
    }).observe(document.querySelector('[data-column=pending] ul') as Element, options);
    return keys;
  });
  edit('STATUS.md', (text) => text.replace('Migrate module 1000', 'The last one'));
  await card(page, 'pending', 'T1000').getByText('The last one').waitFor();
  assert.deepEqual(await touched.evaluate((keys) => [...keys]), ['T1000']);
  await page.getByLabel('Filter tasks').fill('module 777');
  await card(page, 'pending', 'T1000').waitFor({ state: 'detached' });
  assert.deepEqual(await keysOf(page, '.card'), ['T777']);
});

test('fits a phone', async (t) => {
  const { page } = await openBoard(t);
  await page.setViewportSize({ width: 360, height: 740 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test('says so when the server is gone', async (t) => {
  const { page, close } = await openBoard(t);
  await card(page, 'pending', 'T10').click();
  await page.getByRole('radio', { name: 'Claim' }).click();
  close();
  await page.getByText('Connecting…').waitFor();
  await press(page, 'Enter');
  await page.getByRole('dialog').getByText('The server did not answer.').waitFor();
});
