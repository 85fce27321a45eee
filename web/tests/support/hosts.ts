// The two builds of the page, each served on loopback for the length of a test.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { createInterface } from 'node:readline';

export interface Host {
  url: string;
  stop: () => Promise<void>;
}

export const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** The headers with which a host allows threads. */
export const ISOLATION = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

export function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`Set ${name}, or run this through ctest.`);
  return value;
}

/** `spearhit serve`, with an empty home. It is stopped by SIGKILL, as a crash would stop it. */
export async function startServer(): Promise<
  Host & { restart: (meanwhile?: () => Promise<unknown>) => Promise<void> }
> {
  const home = mkdtempSync(join(tmpdir(), 'spearhit-page-'));
  const launch = async (port: string): Promise<Host> => {
    const server = spawn(setting('SPEARHIT'), ['serve', '--port', port, '--no-open', '--json'], {
      env: { ...process.env, SPEARHIT_HOME: home },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const exited = once(server, 'exit');
    const stop = async (): Promise<void> => {
      server.kill('SIGKILL');
      await exited;
    };
    for await (const line of createInterface(server.stdout))
      return { url: (JSON.parse(line) as { page: string }).page, stop };
    throw new Error('The server did not start.');
  };
  let running = await launch('0');
  return {
    url: running.url,
    restart: async (meanwhile) => {
      await running.stop();
      await meanwhile?.();
      running = await launch(new URL(running.url).port);
    },
    stop: async () => {
      await running.stop();
      rmSync(home, { recursive: true });
    },
  };
}

/** The static site, in a subfolder of a host that knows nothing about it. It counts what it sends. */
export async function startSite(
  headers: Record<string, string> = {},
  alter = (_file: string, content: Buffer): Buffer => content,
  site = setting('SPEARHIT_SITE'),
): Promise<Host & { sent: { file: string; bytes: number }[] }> {
  const sent: { file: string; bytes: number }[] = [];
  const folder = '/pool/';
  const server = createServer((request, response) => {
    const file =
      new URL(request.url ?? '', 'http://localhost').pathname.slice(folder.length) || 'index.html';
    try {
      const content = alter(file, readFileSync(join(site, file)));
      const range = headers['accept-ranges'] === 'none' ? '' : (request.headers.range ?? '');
      const [, first, last] = /(\d+)-(\d+)/.exec(range) ?? [];
      const body = first ? content.subarray(Number(first), Number(last) + 1) : content;
      if (first) response.setHeader('content-range', `bytes ${first}-${last}/${content.length}`);
      sent.push({ file, bytes: body.length });
      response
        .writeHead(first ? 206 : 200, {
          ...headers,
          'content-type': CONTENT_TYPES[extname(file)] ?? 'application/octet-stream',
        })
        .end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${folder}`,
    sent,
    stop: async () => {
      if (!server.listening) return;
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** The same, with the six-piece tables of a man and two kings a side. */
export function startSiteWithEndings(
  ...[headers, alter]: Parameters<typeof startSite>
): ReturnType<typeof startSite> {
  return startSite(headers, alter, `${setting('SPEARHIT_SITE')}_with_endings`);
}
