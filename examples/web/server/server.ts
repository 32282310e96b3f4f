import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename } from 'node:path';
import { json } from 'node:stream/consumers';
import { readWorkspace } from 'blackboard-md/node';
import { actionSchema, type Outcome, refusal, type Snapshot } from '../shared/protocol.ts';
import { buildAssets } from './assets.ts';
import { snapshotOf, write } from './files.ts';
import { follow } from './follow.ts';
import { isFromOwnPage, LOOPBACK, SAFE_HEADERS } from './guards.ts';

interface ServerOptions {
  root: string;
  /** Any free one unless set. */
  port?: number;
  /** The workspace's first person unless set. */
  actor?: string;
}

interface RunningServer {
  url: string;
  close(): void;
}

const LARGEST_ACTION = 64 * 1024;

function send(response: ServerResponse, status: number, outcome: Outcome): void {
  response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(outcome));
}

export async function startServer({ root, port = 0, ...options }: ServerOptions): Promise<RunningServer> {
  const assets = await buildAssets();
  const actor = options.actor ?? readWorkspace(root).people[0] ?? 'Operator';
  const pages = new Set<ServerResponse>();
  let latestEvent = '';

  function subscribe(response: ServerResponse): void {
    response.writeHead(200, { 'Content-Type': 'text/event-stream' }).write(`retry: 1000\n${latestEvent}`);
    pages.add(response);
    response.on('close', () => pages.delete(response));
  }

  async function act(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const length = Number(request.headers['content-length'] ?? Number.POSITIVE_INFINITY);
    if (length > LARGEST_ACTION) return send(response, 413, refusal('too-large', 'This text is too long. Shorten it.'));
    const action = actionSchema.safeParse(await json(request).catch(() => null));
    if (!action.success) return send(response, 400, refusal('invalid-argument', 'This is no action. Reload the page.'));
    const outcome = await write(root, action.data, actor);
    send(response, outcome.ok ? 200 : 409, outcome);
    // A write to a shared branch changes no file that is watched.
    await follower.refresh();
  }

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, url = '' } = request;
    response.setHeaders(new Headers(SAFE_HEADERS));
    if (!isFromOwnPage(request))
      return send(response, 403, refusal('forbidden', 'Only the board may ask. Open the address that it printed.'));
    if (method === 'GET' && url === '/events') return subscribe(response);
    if (method === 'POST' && url === '/actions') return act(request, response);
    const asset = method === 'GET' && assets.get(url.replace(/\?.*/, ''));
    if (!asset) return send(response, 404, refusal('not-found', 'There is nothing at this address. Open /.'));
    response.writeHead(200, { 'Content-Type': asset.type }).end(asset.body);
  }

  const server = createServer((request, response) => {
    route(request, response).catch((error) => {
      console.error(error);
      send(response, 500, refusal('server-error', 'The server failed. See its terminal for the cause.'));
    });
  });
  await once(server.listen(port, LOOPBACK), 'listening');

  let snapshot: Snapshot = { name: basename(root), actor, files: {}, withheld: {} };
  const follower = follow(root, (found) => {
    // While the store cannot be read, the page keeps the last files and shows the reason.
    if (found instanceof Error) snapshot = { ...snapshot, withheld: { 'blackboard.json': found.message } };
    else snapshot = snapshotOf(root, found, actor);
    const event = `data: ${JSON.stringify(snapshot)}\n\n`;
    if (event !== latestEvent) for (const page of pages) page.write(event);
    latestEvent = event;
  });

  const bound = server.address() as AddressInfo;
  return {
    url: `http://${bound.address}:${bound.port}`,
    close() {
      follower.close();
      server.close();
      server.closeAllConnections();
    },
  };
}
