import type { Nodes } from 'mdast';
import { expect, test } from 'vitest';
import { toMdast } from '../../src/markdown/mdast.ts';

function located(source: string, node: Nodes = toMdast(source)): string[] {
  const { start, end } = node.position ?? {};
  const own = `${node.type} ${start?.line}:${start?.column} ${source.slice(start?.offset, end?.offset)}`;
  return [own, ...('children' in node ? node.children.flatMap((child) => located(source, child)) : [])];
}

test.each(['', '\uFEFF'])('has offsets that slice the source after %j', (bom) => {
  expect(located(`${bom}a ~~b~~`)).toEqual([
    'root 1:1 a ~~b~~',
    'paragraph 1:1 a ~~b~~',
    'text 1:1 a ',
    'delete 1:3 ~~b~~',
    'text 1:5 b',
  ]);
});

test('gives front matter as a yaml node', () => {
  const source = '\uFEFF---\r\na: 1\r\nb: 2\r\n---\r\n# A';
  expect(located(source).slice(1)).toEqual(['yaml 1:1 ---\r\na: 1\r\nb: 2\r\n---', 'heading 5:1 # A', 'text 5:3 A']);
  expect(toMdast(source).children[0]).toMatchObject({ value: 'a: 1\r\nb: 2' });
  expect(toMdast('---\n---').children).toMatchObject([{ type: 'yaml', value: '' }]);
});
