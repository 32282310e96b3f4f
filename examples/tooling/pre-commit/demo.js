import { BOARD, repository } from './repository.js';

const { write, commit } = repository({ 'STATUS.md': BOARD });
commit();
write('STATUS.md', BOARD.replace('Builder started', 'Codex started'));
console.log(`# A commit that rewrites the log\n\n${commit('--all').stderr}`);
