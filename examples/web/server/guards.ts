// Any web page that the person visits can send requests to a local port. These checks keep such pages out.
import { existsSync, realpathSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';

export const LOOPBACK = '127.0.0.1';

export const SAFE_HEADERS = {
  // Trusted Types make the browser refuse every string that is assigned as HTML.
  'Content-Security-Policy':
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
};

/** Host stops a foreign name that resolves to this machine. Origin stops a foreign page, and a write must state it. */
export function isFromOwnPage({ method, headers, socket }: IncomingMessage): boolean {
  const own = [LOOPBACK, 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`));
  const url = own.find(({ host }) => host === headers.host);
  if (url === undefined) return false;
  return headers.origin === url.origin || (headers.origin === undefined && method === 'GET');
}

/** Whether a path stays inside the root, through any symbolic links. A shared branch's file need not be on disk. */
export function isInside(root: string, path: string): boolean {
  let existing = resolve(root, path);
  while (!existsSync(existing)) existing = dirname(existing);
  const way = relative(realpathSync(root), realpathSync(existing));
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}
