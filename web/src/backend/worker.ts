// Runs in a worker: answers one request at a time.

import { Core } from './core';
import type { Shipment, Verbs } from './core';

export type Order =
  | { readonly module: WebAssembly.Module }
  | { readonly tables: Shipment }
  /** `leash` is a blob URL that the page revokes to stop the work. */
  | { readonly verb: string; readonly form: string; readonly leash: string };

/** Frames of an answer, or the end of an order; a module's is the list of its verbs. */
export type Report = { readonly frames: string } | { readonly ended: Verbs | undefined };

const MILLISECONDS_BETWEEN_LOOKS = { least: 40, most: 200 };

let core: Core | undefined;

function report(message: Report): void {
  postMessage(message);
}

// A busy worker hears no message, and a static host cannot enable shared memory. But a blob can be
// read without waiting, until it is revoked. So a search stops and still keeps its hash table.
function isHeld(leash: string): boolean {
  const request = new XMLHttpRequest();
  request.open('GET', leash, false);
  try {
    request.send();
    return true;
  } catch {
    return false;
  }
}

/** A slow device looks less often, so that looking takes about a tenth of its time at most. */
function watch(leash: string): () => boolean {
  const { least, most } = MILLISECONDS_BETWEEN_LOOKS;
  let held = true;
  let nextLook = performance.now() + least;
  return () => {
    const now = performance.now();
    if (held && now > nextLook) {
      held = isHeld(leash);
      const cost = performance.now() - now;
      nextLook = now + cost + Math.min(Math.max(10 * cost, least), most);
    }
    return held;
  };
}

addEventListener('message', ({ data: order }: MessageEvent<Order>) => {
  const hear = (frames: string): void => report({ frames });
  if ('module' in order) core = new Core(order.module);
  else if ('tables' in order) core?.mount(order.tables);
  else core?.answer(order.verb, order.form, { hear, wanted: watch(order.leash) });
  report({ ended: 'module' in order ? core?.verbs() : undefined });
});
