// Carries requests to workers. Searches have their own, so a light request never waits for one.

import type { Shipment, Verbs } from './core';
import type { Preload } from './preload';
import { Failure } from './types';
import { cancelled } from './wire';
import type { Carrier } from './wire';
import type { Order, Report } from './worker';

/** The code and the tables, which each new worker is given. */
export interface Kit {
  readonly script: string;
  readonly module: WebAssembly.Module;
  /** They are most of the download, so only the verbs that read them wait for them. */
  readonly tables: Preload<Shipment>;
}

const SEARCH_LANES = 2;
const LIGHT_LANES = 2;
/** A worker that is still busy this long after being told to stop is replaced. */
const GRACE_MILLISECONDS = 1500;

/** A worker, started when first needed and again after it has died. */
class Lane {
  busy = false;
  private worker: Worker | undefined;
  private hasTables = false;
  private fail: ((failure: Failure) => void) | undefined;

  constructor(private readonly kit: Kit) {}

  start(): Promise<Verbs | undefined> {
    this.hasTables = false;
    this.worker = new Worker(this.kit.script);
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.end(new Failure('system', 'The engine failed, perhaps for lack of memory. Try again.'));
    };
    return this.send({ module: this.kit.module });
  }

  readonly carry: Carrier = async (verb, form, hear, signal) => {
    if (!this.worker) await this.start();
    if (!this.hasTables && this.kit.tables.ready) {
      await this.send({ tables: await this.kit.tables.get() });
      this.hasTables = true;
    }
    if (signal?.aborted) return;
    const leash = URL.createObjectURL(new Blob([' ']));
    let deadline: ReturnType<typeof setTimeout> | undefined;
    const stop = (): void => {
      URL.revokeObjectURL(leash);
      deadline = setTimeout(() => this.end(cancelled()), GRACE_MILLISECONDS);
    };
    signal?.addEventListener('abort', stop);
    try {
      await this.send({ verb, form, leash }, hear);
    } finally {
      signal?.removeEventListener('abort', stop);
      clearTimeout(deadline);
      URL.revokeObjectURL(leash);
    }
  };

  private send(order: Order, hear?: (frames: string) => void): Promise<Verbs | undefined> {
    return new Promise((resolve, reject) => {
      this.fail = reject;
      if (!this.worker) return;
      this.worker.onmessage = ({ data: report }: MessageEvent<Report>) => {
        if ('ended' in report) resolve(report.ended);
        else hear?.(report.frames);
      };
      this.worker.postMessage(order);
    });
  }

  private end(failure: Failure): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.fail?.(failure);
  }
}

class Pool {
  private readonly waiting: ((lane: Lane) => void)[] = [];

  constructor(private readonly lanes: readonly Lane[]) {}

  readonly carry: Carrier = async (verb, form, hear, signal) => {
    const lane = await this.take();
    try {
      await lane.carry(verb, form, hear, signal);
    } finally {
      const next = this.waiting.shift();
      lane.busy = next !== undefined;
      next?.(lane);
    }
  };

  /** The first that is free, whose hash table and book are warm. */
  private take(): Promise<Lane> {
    const lane = this.lanes.find(({ busy }) => !busy);
    if (!lane) return new Promise((resolve) => this.waiting.push(resolve));
    lane.busy = true;
    return Promise.resolve(lane);
  }
}

export async function workerCarrier(kit: Kit): Promise<Carrier> {
  const lanes = (count: number): Lane[] => Array.from({ length: count }, () => new Lane(kit));
  const first = new Lane(kit);
  const verbs = await first.start();
  const light = new Pool([first, ...lanes(LIGHT_LANES - 1)]);
  const heavy = new Pool(lanes(SEARCH_LANES));
  return (verb, form, hear, signal) =>
    new Promise((resolve, reject) => {
      // The caller is answered at once, while the worker winds down.
      const stop = (): void => reject(cancelled());
      signal?.addEventListener('abort', stop);
      const pool = verbs?.searches.includes(verb) ? heavy : light;
      Promise.resolve(verbs?.readers.includes(verb) && kit.tables.get())
        .then(() => pool.carry(verb, form, hear, signal))
        .finally(() => signal?.removeEventListener('abort', stop))
        .then(resolve, reject);
    });
}
