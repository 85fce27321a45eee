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

const LOOK_EVERY_MILLISECONDS = 40;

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

function watch(leash: string): () => boolean {
  let held = true;
  let lookedAt = performance.now();
  return () => {
    if (held && performance.now() > lookedAt + LOOK_EVERY_MILLISECONDS) {
      held = isHeld(leash);
      lookedAt = performance.now();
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
