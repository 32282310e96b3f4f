import assert from 'node:assert/strict';
import { after, type TestContext, test } from 'node:test';
import { launch, serve, visit } from './setup.ts';

const browser = await launch();
after(() => browser.close());

/** The server is stopped once the page has loaded, so all that follows happens in the browser. */
async function openPlayground(t: TestContext) {
  const server = await serve(t);
  const page = await visit(t, browser, `${server.url}/#playground`);
  server.close();
  return { page, editor: page.getByRole('textbox', { name: 'Markdown' }), edit: page.getByLabel('Try an edit') };
}

const PASTED =
  '| ID | Task | Status | Owner | Depends on |\n|-|-|-|-|-|\n| A1 | <u>Go</u> | pending | | |\n| A2 | Stop | pending | | A9 |\n';

test('shows the typed tree and the diagnostics of a pasted file', async (t) => {
  const { page, editor } = await openPlayground(t);
  await editor.fill(PASTED);
  await page.getByLabel('Typed tree').getByText('title: "<u>Go</u>"').waitFor();
  await page.getByRole('button', { name: 'Line 4 error unknown-dependency' }).click();
  const selected = await editor.evaluate((area: HTMLTextAreaElement) =>
    area.value.slice(area.selectionStart, area.selectionEnd),
  );
  assert.equal(selected, 'A9');
  assert.equal(await page.locator('main u').count(), 0);
});

test('applies an operation, refuses its repeat, and edits the tree', async (t) => {
  const { editor, edit } = await openPlayground(t);
  await editor.fill(PASTED);
  await edit.getByRole('button', { name: 'Apply' }).click();
  await edit.getByText('already-claimed').waitFor();
  await edit.getByRole('combobox', { name: 'Edit' }).selectOption('set title');
  await edit.getByLabel('Value').fill('a | b');
  await edit.getByRole('button', { name: 'Apply' }).click();
  await edit.getByText('Change the value to see the diff.').waitFor();
  assert.equal(await editor.inputValue(), PASTED.replace('<u>Go</u> | pending | |', 'a \\| b | in_progress | Codex |'));
});

test('has an example without faults for every other format', async (t) => {
  const { page } = await openPlayground(t);
  const formats = page.getByLabel('Format', { exact: true });
  for (const name of (await formats.locator('option').allTextContents()).slice(1)) {
    await formats.selectOption(name);
    await page.getByText(`${name}.parse(text)`).waitFor();
    assert.deepEqual(await page.locator('.diagnostics [data-tone=error]').allTextContents(), [], name);
  }
});
