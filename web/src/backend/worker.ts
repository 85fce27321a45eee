// Runs in a worker: answers one request at a time.

import { Blocks, type LooseBlock } from './blocks';
import { Core } from './core';
import type { HelperSetup, TableFiles } from './core';
import { MemoryBlocks, type HeldBlocks } from './held_blocks';
import { startHelpers } from './helpers';
import { HostedReader } from './hosted_reader';
import { Failure } from './types';

export type WorkerOrder =
  | { readonly module: WebAssembly.Module }
  | { readonly tables: TableFiles }
  | { readonly helper: HelperSetup }
  | WorkerRequest;

interface WorkerRequest {
  readonly verb: string;
  readonly form: string;
  readonly file: Uint8Array | undefined;
  /** A blob URL that the page revokes to stop the work. */
  readonly liveUrl: string;
  /** Whose collection of games the verb uses, if it uses one. */
  readonly profile?: string | undefined;
  /** That collection itself, if it is not in the browser's storage. */
  readonly held?: HeldBlocks;
}

/** Frames of an answer, a block to store, or the end of an order, with `held` if it has changed. */
export type WorkerReply =
  string | LooseBlock | { readonly canStop: boolean; readonly held?: HeldBlocks };

const MILLISECONDS_BETWEEN_LOOKS = { least: 40, most: 200 };
const MOST_ATTEMPTS = 20;

let core: Core | undefined;
let collection: Blocks | undefined;

function reply(message: WorkerReply): void {
  postMessage(message);
}

// A busy worker hears no message, and a static host cannot enable shared memory. But a blob can be
// read without waiting, until it is revoked. So a search stops and still keeps its hash table.
function isLive(liveUrl: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open('GET', liveUrl, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

// A host that sends `connect-src 'self'` forbids reading blobs, and Node cannot. There the
// worker is ended instead.
const canStop = isLive(URL.createObjectURL(new Blob([' '])));

/** A slow device looks less often, so that looking takes about a tenth of its time at most. */
function watch(liveUrl: string): () => boolean {
  const { least, most } = MILLISECONDS_BETWEEN_LOOKS;
  let live = true;
  let nextLook = performance.now() + least;
  return () => {
    const now = performance.now();
    if (canStop && live && now > nextLook) {
      live = isLive(liveUrl);
      const cost = performance.now() - now;
      nextLook = now + cost + Math.min(Math.max(10 * cost, least), most);
    }
    return live;
  };
}

/** False if another tab or worker changed the collection first, so that it must be done again. */
async function tryWith(
  blocks: Blocks,
  { verb, form, file, liveUrl }: WorkerRequest,
): Promise<boolean> {
  const wanted = watch(liveUrl);
  await blocks.load();
  // The saved games are taken in first, so that a long verb has no cause to be done twice. If
  // there is no room to store that, it still holds for this request.
  core?.answer('page collection', '', undefined, { hear: () => undefined, wanted, blocks });
  if (!(await blocks.save().catch(() => true))) return false;
  // A change is reported only once it is stored.
  const withheld: string[] = [];
  const hear = (frame: string): void => {
    if (blocks.changed && !frame.startsWith('{"progress"')) withheld.push(frame);
    else reply(frame);
  };
  core?.answer(verb, form, file, { hear, wanted, blocks });
  if (wanted() && !(await blocks.save())) return false;
  withheld.forEach(reply);
  return true;
}

async function answerFor(profile: string, request: WorkerRequest): Promise<void> {
  if (collection?.profile !== profile) collection = new Blocks(profile, reply);
  try {
    for (let attempt = 1; !(await tryWith(collection, request)); attempt++) {
      if (attempt === MOST_ATTEMPTS)
        throw new Failure('system', 'Another tab keeps changing your games. Try again.');
      reply('{"restart":true}');
    }
  } catch (failure) {
    // Anything else has broken the engine, and the page then replaces this worker.
    if (!(failure instanceof Failure))
      return void setTimeout(() => {
        throw failure;
      });
    reply(JSON.stringify({ error: failure.message, kind: failure.kind }));
  }
  reply({ canStop });
}

function answer({ verb, form, file, liveUrl, held }: WorkerRequest): void {
  const blocks = held && new MemoryBlocks(held);
  core?.answer(verb, form, file, { hear: reply, wanted: watch(liveUrl), blocks });
  reply({ canStop, held: blocks?.held === held ? undefined : blocks?.held });
}

function mount(tables: TableFiles): Promise<void> {
  core?.mount(tables);
  // A helper could not fetch a host's larger tables, and those are worth more than threads.
  if (core?.hasThreads && !tables.hosted) startHelpers(core);
  const reader =
    tables.hosted && new HostedReader(tables.hosted, (files) => core?.mountHosted(files));
  return Promise.resolve(reader?.load()).finally(() => reply({ canStop }));
}

addEventListener('message', ({ data: order }: MessageEvent<WorkerOrder>) => {
  if ('module' in order) {
    core = new Core(order.module);
    reply({ canStop });
  } else if ('tables' in order) void mount(order.tables);
  else if ('helper' in order) Core.help(order.helper);
  else if (order.profile !== undefined && !order.held) void answerFor(order.profile, order);
  else answer(order);
});
