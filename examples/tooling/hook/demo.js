import { sandbox } from '../sandbox.js';
import { askHook, BOARD } from './host.js';

const root = sandbox({ 'STATUS.md': BOARD });
console.log(BOARD);
for (const agent of ['Builder', 'Codex']) {
  console.log(
    `# ${agent} writes src/cart.js\n\n${askHook(root, agent, 'src/cart.js', 'export {};\n') ?? 'Allowed.'}\n`,
  );
}
