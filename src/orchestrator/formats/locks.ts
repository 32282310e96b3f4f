import * as z from 'zod/mini';
import { type Codec, stampCodec } from '../../records/codec.ts';
import { defineFormat } from '../../records/define-format.ts';
import { type Diagnostic, type Finding, listed, quote, refuse } from '../../records/diagnostic.ts';
import type { DocumentOf } from '../../records/format.ts';
import { readJsonMap } from '../../records/json-map.ts';
import { foldName, sameName } from '../../records/names.ts';
import type { RuleInput } from '../../records/rules.ts';
import { agentName, argument, filledText } from '../../records/validate.ts';
import { foldPath, normalizePath } from '../../workspace/paths.ts';
import { areKin, descendsFrom, SUPERVISOR } from '../ids.ts';
import { overlapInWords, overlappingPairs } from '../scopes/overlap.ts';
import { covers, scopeFault } from '../scopes/pattern.ts';
import { MODES, modeCodec, oneOf, stamp, text } from './fields.ts';
import { mergingByEntry } from './locks-merge.ts';

const schema = z.object({ path: z.string(), agent: z.string(), mode: oneOf(MODES), acquiredAt: text });

export type LocksDocument = DocumentOf<'run-locks', { locks: typeof schema }, unknown>;
export type Lock = LocksDocument['locks'][number];

const literal: Codec<string> = { read: (written) => written || null, write: (value) => value };
const keyOf = (path: string): string => foldPath(normalizePath(path) ?? path);
const pathsSchema = z.array(filledText).check(z.minLength(1));

/** The fault that makes it unknown what is locked, if there is one. */
export function damageIn({ diagnostics }: LocksDocument): Diagnostic | undefined {
  return diagnostics.find(({ severity, field }) => severity === 'error' && field !== 'acquiredAt');
}

function soundLocks(doc: LocksDocument): Lock[] {
  const damage = damageIn(doc);
  return damage ? refuse({ code: damage.code, message: damage.message, at: damage }) : doc.locks;
}

/** The write locks that cover a file. A read lock neither allows a write nor stops one. */
function locksOn(locks: readonly Lock[], file: string): Lock[] {
  return locks.filter(({ mode, path }) => mode !== 'read' && covers(path, file));
}

function* checkLocks({ doc }: { doc: LocksDocument }): Generator<Finding> {
  for (const lock of doc.locks) {
    const message = scopeFault(lock.path);
    if (message) yield { code: 'invalid-scope', message, at: lock, field: 'path' };
  }
  const exclusive = doc.locks.filter(({ mode }) => mode !== 'read');
  for (const [held, lock, found] of overlappingPairs(exclusive, (a, b) => !areKin(a.agent, b.agent))) {
    const message = `${held.agent} and ${lock.agent} cannot both hold their locks: ${overlapInWords(held.path, lock.path, found)}. Release the lock of ${held.agent} first, or wait until it is done.`;
    yield { code: 'lock-conflict', message, at: lock, related: [{ message: `The lock of ${held.agent}.`, at: held }] };
  }
}

function onlySupervisor({ changes, context, settings }: RuleInput<LocksDocument>): Finding[] {
  const { actor, overrides } = context;
  const isSupervisor = overrides || (settings.coordinator === null && sameName(actor, SUPERVISOR));
  if (changes.length === 0 || actor === null || isSupervisor) return [];
  return [
    {
      code: 'not-supervisor',
      message: `Only the supervisor changes locks, and ${actor} is not it. Ask it in a message.`,
    },
  ];
}

const format = /* @__PURE__ */ defineFormat({
  kind: 'run-locks',
  records: {
    locks: {
      schema,
      key: 'path',
      noun: 'lock',
      reader: readJsonMap,
      columns: { agent: ['agent_id', 'agent', 'owner'], mode: ['mode'], acquiredAt: ['acquired_at'] },
      codecs: {
        path: { ...literal, identity: keyOf },
        agent: { ...literal, identity: foldName },
        mode: modeCodec,
        acquiredAt: stampCodec,
      },
      defaults: { mode: 'write' },
      duplicate: { code: 'lock-conflict', repair: 'Keep the one that holds' },
    },
  },
  frame: () => '{}\n',
  rules: [onlySupervisor],
  checks: [checkLocks],
  operations: {
    /** Locks all of these paths for an agent, or none. What it or its parent holds already stays as it is. */
    acquire(file, agent: string, paths: readonly string[]) {
      const id = argument(agentName, agent, 'agent');
      const held = new Map(soundLocks(file.doc).map((lock) => [keyOf(lock.path), lock]));
      const wanted = new Map(argument(pathsSchema, paths, 'list of paths').map((path) => [keyOf(path), path]));
      for (const [key, path] of wanted) {
        const lock = held.get(key);
        const values = { agent: id, mode: 'write', acquiredAt: stamp(file.context) } as const;
        if (lock === undefined) file.add('locks', { path, ...values });
        else if (lock.mode === 'read' && sameName(lock.agent, id)) file.set(lock, values);
        else if (lock.mode === 'read' || !descendsFrom(id, lock.agent)) {
          const message = `${quote(path)} is locked by ${lock.agent}. Release that lock first, or wait until it is done.`;
          file.refuse({ code: 'lock-conflict', message, at: lock });
        }
      }
    },
    /** Releases all of these locks of an agent, or none. Null stands for all that it and its children hold. */
    release(file, agent: string, paths: readonly string[] | null) {
      const id = argument(agentName, agent, 'agent');
      const own = soundLocks(file.doc).filter((lock) => descendsFrom(lock.agent, id));
      const byKey = new Map(own.map((lock) => [keyOf(lock.path), lock]));
      const find = (path: string): Lock => {
        const step =
          own.length === 0 ? 'Read locks.json again' : `Give one of: ${listed(own.map((lock) => lock.path))}`;
        const message = `${id} holds no lock on ${quote(path)}. ${step}.`;
        return byKey.get(keyOf(path)) ?? file.refuse({ code: 'unknown-lock', message });
      };
      for (const lock of new Set(paths === null ? own : argument(pathsSchema, paths, 'list of paths').map(find)))
        file.remove(lock);
    },
  },
  queries: {
    /**
     * The write locks that cover a file.
     * @throws BlackboardError if the locks are damaged, since no answer would be true.
     */
    on: ({ doc }, path: string): Lock[] => locksOn(soundLocks(doc), path),
  },
});

/** locks/locks.json. A lock's path may be a glob, and no lock expires. */
export const LocksFile = /* @__PURE__ */ mergingByEntry(format);
