import { plainText } from '../../markdown/plain-text.ts';
import { excerpt } from '../../records/diagnostic.ts';
import type { View } from '../../records/format.ts';
import type { StatusDocument, TaskStatus } from './schema.ts';

const FILLS: Record<TaskStatus, string> = {
  pending: '#f6f8fa',
  in_progress: '#ddf4ff',
  review: '#fbefff',
  done: '#dafbe1',
  blocked: '#ffebe9',
  cancelled: '#eaeef2',
  unknown: '#fff8c5',
};

/** Mermaid shows `#35;` as that character, so nothing in a label can end it, or become markup or a directive. */
function label(text: string): string {
  return excerpt(text, 80).replace(/[^\p{L}\p{M}\p{N} .,_/?!-]/gu, (character) => `#${character.codePointAt(0)};`);
}

/** The dependency graph as a Mermaid flowchart, without a fence. Arrows point to the task that waits. */
export function toMermaid({ doc: { tasks } }: View<StatusDocument>): string {
  const nodes = new Map<string, string>();
  const lines = ['flowchart LR'];
  const addNode = (id: string, text: string, status: TaskStatus): string => {
    const node = `n${lines.length}`;
    if (!nodes.has(id)) nodes.set(id, node);
    lines.push(`  ${node}["${label(text)}"]:::${status}`);
    return node;
  };
  const own = tasks.map(({ id, title, status }) => {
    const name = plainText(title.slice(0, 400));
    return addNode(id, name === id ? id : `${id} ${name}`, status);
  });
  const edges = tasks.flatMap(({ dependsOn }, index) =>
    dependsOn.map((id) => `  ${nodes.get(id) ?? addNode(id, id, 'unknown')} --> ${own[index]}`),
  );
  const styles = Object.entries(FILLS).map(
    ([status, fill]) => `  classDef ${status} fill:${fill},stroke:#8c959f,color:#1f2328`,
  );
  return `${[...lines, ...edges, ...styles].join('\n')}\n`;
}
