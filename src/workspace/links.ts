import { readAnchors, readLinks } from '../markdown/links.ts';
import { type Finding, listed, quote } from '../records/diagnostic.ts';
import { oncePer } from '../records/lazy.ts';
import type { WorkspaceFile } from './layout.ts';
import { joinPath, normalizePath, parentOf } from './paths.ts';
import type { Workspace } from './workspace.ts';

const MARKDOWN = /\.(?:md|markdown)$/i;
/** An address, or a path that starts outside the workspace. */
const NOT_RELATIVE = /^(?:[a-z][a-z\d+.-]*:(?!\d+$)|[/\\~]|$)/i;
const ALWAYS_THERE = /^(?:|top|l\d+(?:c\d+)?(?:-l?\d+(?:c\d+)?)?)$/;

const knownAnchors = /* @__PURE__ */ oncePer<Workspace, Map<string, Set<string> | null>>(() => new Map());

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    // A lone `%` is part of the name.
    return text;
  }
}

/** Null where the text is not at hand, so that nothing can be said. */
function anchorsAt(workspace: Workspace, path: string): Set<string> | null {
  const known = knownAnchors(workspace);
  if (!known.has(path)) {
    const text = MARKDOWN.test(path) ? workspace.text(path) : null;
    known.set(path, text === null ? null : readAnchors(text));
  }
  return known.get(path) ?? null;
}

/** The workspace path and the anchor of a relative link, or null for any other. `file.ts:12` names a line. */
export function targetOf(from: string, url: string): { path: string; anchor: string } | null {
  if (NOT_RELATIVE.test(url)) return null;
  const [address = '', anchor = ''] = url.split('#');
  const name = decoded(address.replace(/\?.*|:\d+(?:[:-]\d+)?$/s, ''));
  const path = name === '' ? from : normalizePath(joinPath(parentOf(from), name));
  return path === null ? null : { path, anchor: decoded(anchor).toLowerCase() };
}

export function* brokenLinks({ path, text }: WorkspaceFile<unknown>, workspace: Workspace): Generator<Finding> {
  let own: Set<string> | undefined;
  for (const link of MARKDOWN.test(path) ? readLinks(text) : []) {
    const target = targetOf(path, link.url);
    if (target === null) continue;
    const fault = { code: 'broken-link', at: link, record: link.url };
    if (target.path !== path && !workspace.exists(target.path)) {
      const message = `The link to ${quote(link.url)} leads to ${quote(target.path)}, which does not exist. Correct the path, relative to this file, or create that file first.`;
      yield { ...fault, message };
    } else if (!ALWAYS_THERE.test(target.anchor)) {
      if (target.path === path) own ??= readAnchors(text);
      const anchors = target.path === path ? own : anchorsAt(workspace, target.path);
      if (!anchors || anchors.has(target.anchor)) continue;
      const step = anchors.size === 0 ? 'Add that heading, or remove the anchor' : `Use one of: ${firstOf(anchors)}`;
      yield { ...fault, message: `The link to ${quote(link.url)} names no heading of ${target.path}. ${step}.` };
    }
  }
}

function firstOf(anchors: ReadonlySet<string>): string {
  const iterator = anchors.values();
  const first = Array.from({ length: Math.min(anchors.size, 8) }, () => `#${iterator.next().value}`);
  return listed(first) + (anchors.size > 8 ? ' and more' : '');
}
