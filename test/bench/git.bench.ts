// The remote is a folder, so these figures hold git's own cost and no network's.
import { StatusFile } from 'blackboard-md';
import { gitStore } from '../../src/node/git/store.ts';
import { sandbox } from '../git/sandbox.ts';
import { median, ms, printTable } from './harness.ts';

const CLAIMS = 64;
const box = sandbox();
const rows = [];
for (const writers of [1, 2, 8, 32]) {
  const remote = box.bare();
  const stores = Array.from({ length: writers }, () => gitStore({ cwd: box.cloneOf(remote).cwd }));
  const tasks = Array.from({ length: CLAIMS }, (_, index) => ({ id: `T${index + 1}`, title: `Step ${index + 1}` }));
  await stores[0].update('STATUS.md', (text) => text, { initial: StatusFile.create({ tasks }) });
  const waits = [];
  const ids = new Set();
  let attempts = 0;
  const work = async (store, index) => {
    for (let count = 0; count < CLAIMS / writers; count++) {
      const asked = performance.now();
      const claim = (text) => {
        attempts++;
        return StatusFile.claimNext(text, { actor: `Agent ${index}` });
      };
      ids.add((await store.update('STATUS.md', claim, { timeout: 300_000 })).id);
      waits.push(performance.now() - asked);
    }
  };
  const start = performance.now();
  await Promise.all(stores.map(work));
  rows.push({
    Writers: writers,
    'Claims a second': ((CLAIMS * 1000) / (performance.now() - start)).toFixed(1),
    'Attempts a claim': (attempts / CLAIMS).toFixed(1),
    'Median wait, ms': ms(median(waits)),
    'Longest wait, ms': ms(Math.max(...waits)),
    'Claimed twice': CLAIMS - ids.size,
  });
}
box.remove();
printTable('Claims through gitStore, every writer claiming without a pause', rows);
