import { hookCommand, planInit } from '../node/init.ts';
import { realPath } from '../node/read.ts';
import { projectRoot } from '../node/root.ts';
import { diskStore } from '../node/store.ts';
import { LAYOUT_NAMES } from '../workspace/config.ts';
import type { Workspace } from '../workspace/index.ts';
import { type Command, listIn, oneOf } from './command.ts';
import { installDriver } from './git-commands.ts';
import { HOST_NAMES } from './hook.ts';

export const init: Command = {
  words: '',
  summary: 'Set up a workspace in this folder, and install hooks',
  flags: ['layout', 'agents', 'coordinator', 'person', 'goal', 'hooks', 'command', 'json', 'dry-run'],
  async run({ flags }) {
    const { coordinator, person, goal } = flags;
    const layout = flags.layout === undefined ? undefined : oneOf(LAYOUT_NAMES, flags.layout, 'a layout');
    const hosts = listIn(flags.hooks).map((host) => oneOf(HOST_NAMES, host, 'a host'));
    // Inside a workspace, only --layout starts another.
    const above = projectRoot(realPath('.'));
    const root = above.hasLayout && layout === undefined ? above.folder : realPath('.');
    const plan = (workspace: Workspace): ReturnType<typeof planInit> =>
      planInit(root, workspace, {
        ...{ layout, agents: listIn(flags.agents), coordinator, person, goal, now: new Date(), hosts },
        replaces: flags.command !== undefined,
        command: (host) => flags.command ?? hookCommand(root, host, realPath(process.argv[1] ?? '')),
      });
    const store = diskStore(root);
    const { files, kept, unwritten, sentences } = flags['dry-run']
      ? plan(await store.open())
      : await store.updateWorkspace(plan);

    const attributes = flags['dry-run'] ? null : await installDriver(root);
    const paths = [...Object.keys(files), ...(attributes?.length ? ['.gitattributes'] : [])];
    const verb = flags['dry-run'] ? 'Would write' : 'Wrote';
    const report = [...paths.map((path) => `${verb} ${path}`), ...kept.map((path) => `Kept ${path}`)];
    const namesThisMachine = Object.values(files).some((text) => text.includes(realPath(process.argv[1] ?? '')));
    const parts = [
      report.join('\n') || 'Nothing had to change.',
      ...(unwritten
        ? [`Agents learn the routine from ${unwritten.path}. Add this to yours:`, unwritten.text.trim()]
        : []),
      ...(paths.includes('.gitignore')
        ? ['STATUS.md is git-ignored, so it stays on this machine. To share it, remove that line from .gitignore.']
        : []),
      ...(namesThisMachine
        ? [
            'The hook names a path on this machine. Install blackboard-md in this project before you commit the settings.',
          ]
        : []),
      ...(attributes?.length && !paths.includes('.gitignore')
        ? ['This clone merges the files by record. Run "blackboard init" in every other clone too.']
        : []),
      ...(sentences.length > 0 ? ['Begin each session with its first sentence:', sentences.join('\n')] : []),
      ...(paths.includes('.codex/hooks.json') ? ['Codex skips a new hook until you trust it with /hooks.'] : []),
    ];
    return { data: { ok: true, paths, kept, unwritten, sentences }, text: parts.join('\n\n') };
  },
};
