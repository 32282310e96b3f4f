import { readWorkspace } from 'blackboard-md/node';
import remarkBlackboard from 'blackboard-md/remark';
import remarkGfm from 'remark-gfm';
import { Risks } from '../format/risks.js';

const root = import.meta.dirname;

export default {
  plugins: [
    remarkGfm,
    [remarkBlackboard, { root, workspace: () => readWorkspace(root), files: { '**/RISKS.md': Risks } }],
  ],
};
