// For bench/first_visit.sh. The host shares out the line, since a browser's own throttle leaves the
// service worker alone.

import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Browser } from 'playwright-core';
import { CONTENT_TYPES } from './hosts';
import { launchBrowser } from './visitor';

const BYTES_A_MILLISECOND = 200;
const DELAY_MILLISECONDS = 150;
const RUNS = 3;

async function timeVisit(browser: Browser, files: Map<string, Buffer>): Promise<number> {
  const sending = new Map<ServerResponse, Buffer>();
  let last = performance.now();
  const line = setInterval(() => {
    const share = Math.ceil(((performance.now() - last) * BYTES_A_MILLISECOND) / sending.size);
    last = performance.now();
    for (const [response, rest] of sending) {
      response.write(rest.subarray(0, share));
      if (rest.length > share) sending.set(response, rest.subarray(share));
      else sending.delete(response.end());
    }
  }, 20);
  const server = createServer(({ url = '/', headers }, response) => {
    const file = url.slice(1) || 'index.html';
    const content = files.get(file);
    const type = CONTENT_TYPES[extname(file)] ?? 'application/octet-stream';
    setTimeout(() => {
      if (!content || headers['if-none-match']) response.writeHead(content ? 304 : 404).end();
      else {
        response.writeHead(200, { 'content-type': type, 'content-encoding': 'gzip', etag: '"1"' });
        sending.set(response, content);
      }
    }, DELAY_MILLISECONDS);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const page = await browser.newPage();
  const start = performance.now();
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  await page.waitForSelector('.board[data-fen]');
  const waited = performance.now() - start;
  await page.close();
  clearInterval(line);
  server.close().closeAllConnections();
  return waited;
}

async function main(): Promise<void> {
  const browser = await launchBrowser();
  let baseline: number | undefined;
  for (const site of process.argv.slice(2)) {
    const names = readdirSync(site, { withFileTypes: true }).filter((entry) => entry.isFile());
    const files = new Map(
      names.map(({ name }) => [name, gzipSync(readFileSync(join(site, name)))]),
    );
    let best = Infinity;
    for (let run = 0; run < RUNS; run++) best = Math.min(best, await timeVisit(browser, files));
    baseline ??= best;
    console.log(`${best.toFixed(0)} ms, ${(best / baseline).toFixed(2)} of the first: ${site}`);
  }
  await browser.close();
}

void main();
