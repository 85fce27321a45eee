// The further workers in which the threaded engine runs its threads.

import type { Core } from './core';

/** More would cost a phone much battery for little strength. */
const MOST_THREADS = 4;

/** The engine counts a helper only once it is ready, so nothing waits for them. */
export function startHelpers(core: Core): void {
  for (let count = 1; count < Math.min(navigator.hardwareConcurrency, MOST_THREADS); count++) {
    const helper = core.helperSetup();
    if (helper) new Worker('worker.js').postMessage({ helper });
  }
}
