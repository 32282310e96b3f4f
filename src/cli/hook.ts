import { runHook } from '../node/hook/run.ts';
import { type Command, oneOf } from './command.ts';

export const HOST_NAMES = ['claude', 'codex', 'gemini'] as const;

export const hook: Command = {
  words: '',
  summary: "Answer an agent host's hook event, read from standard input",
  flags: ['host', 'as'],
  async run({ flags: { host, as } }) {
    await runHook({ host: host === undefined ? host : oneOf(HOST_NAMES, host, 'a host'), actor: as });
    return null;
  },
};
