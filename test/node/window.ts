import { readEvent } from 'blackboard-md/hooks';
import { decideHook } from 'blackboard-md/node';
import { scaffold } from 'blackboard-md/workspace';
import { payloadsOf, TOOLS } from '../hooks/payloads.ts';

export const opsFiles = () => scaffold({ layout: 'ops', agents: ['lead', 'seo', 'blog'], coordinator: 'lead' });

/** A decision as its action and its rule codes, such as `deny not-owner`. */
export function gist(decision) {
  if (decision === null) return null;
  const codes = Array.from(decision.message.matchAll(/(?:^|: )(?:error|warning) ([a-z-]+):/gm), ([, code]) => code);
  return [decision.action, ...new Set(codes)].join(' ');
}

/** One window of a host, whose hook runs in this process. */
export function openWindow(cwd, session, { host = 'claude', payload = {}, ...options } = {}) {
  const payloads = payloadsOf(host, cwd, session, payload);
  const send = (some) => decideHook(readEvent(some), options);
  const begin = async (tool, ...args) => {
    const { before, after } = payloads.call(TOOLS[host][tool](...args));
    return { decision: await send(before), end: (more) => send({ ...after, ...more }) };
  };
  return {
    start: (source) => send(payloads.start(source)),
    prompt: (text) => send(payloads.prompt(text)),
    stop: (isRepeat) => send(payloads.stop(isRepeat)),
    begin,
    /** The gist of the decision before a call. */
    tries: async (...call) => gist((await begin(...call)).decision),
    /** The decision after a call that passed its check, and during which `effect` happened. */
    async runs(call, effect) {
      const { decision, end } = await begin(...call);
      if (decision?.action === 'deny') throw new Error(decision.message);
      await effect();
      return end();
    },
  };
}
