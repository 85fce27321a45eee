// Carries requests to workers. Searches have their own, so a light request never waits for one.

import { COLLECTION_VERBS, QUEUES, TABLE_READERS } from '../contract';
import { storeLoose } from './blocks';
import type { TableFiles } from './core';
import type { Preload } from './preload';
import { Failure } from './types';
import { cancelled, formAndFile } from './wire';
import type { Carrier } from './wire';
import type { WorkerOrder, WorkerReply } from './worker';

export type WorkerPort = Pick<Worker, 'postMessage' | 'terminate' | 'onmessage' | 'onerror'>;

/** The code and the tables, which each new worker is given. */
export interface WorkerSetup {
  readonly spawn: () => WorkerPort;
  readonly module: WebAssembly.Module;
  /** They are most of the download, so only the verbs that read them wait for them. */
  readonly tables: Preload<TableFiles>;
  /** Whether the workers may keep collections of games in this browser. */
  readonly keepsGames?: boolean;
}

const WORKERS_A_QUEUE = 2;
/** A worker that is still busy this long after being told to stop is replaced. */
const GRACE_MILLISECONDS = 1500;
/** The same for one that cannot be told, in case its work is short. */
const SHORT_GRACE_MILLISECONDS = 200;

/** A worker, started when first needed and again after it has died. */
class EngineWorker {
  busy = false;
  private worker: WorkerPort | undefined;
  private hasTables = false;
  private canStop = false;
  private fail: ((failure: Failure) => void) | undefined;

  constructor(private readonly setup: WorkerSetup) {}

  private start(): Promise<void> {
    this.hasTables = false;
    this.worker = this.setup.spawn();
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.end(new Failure('system', 'The engine failed, perhaps for lack of memory. Try again.'));
    };
    return this.send({ module: this.setup.module });
  }

  readonly carry: Carrier = async (verb, args, hear, signal) => {
    if (!this.worker) await this.start();
    if (!this.hasTables && this.setup.tables.ready) {
      await this.send({ tables: await this.setup.tables.get() });
      this.hasTables = true;
    }
    if (signal?.aborted) return;
    const liveUrl = URL.createObjectURL(new Blob([' ']));
    let deadline: ReturnType<typeof setTimeout> | undefined;
    const stop = (): void => {
      URL.revokeObjectURL(liveUrl);
      deadline = setTimeout(
        () => this.end(cancelled()),
        this.canStop ? GRACE_MILLISECONDS : SHORT_GRACE_MILLISECONDS,
      );
    };
    signal?.addEventListener('abort', stop);
    try {
      const usesGames = this.setup.keepsGames && COLLECTION_VERBS.includes(verb);
      const profile = usesGames && typeof args.profile === 'string' ? args.profile : undefined;
      await this.send({ verb, ...formAndFile(args), liveUrl, profile }, hear);
    } finally {
      signal?.removeEventListener('abort', stop);
      clearTimeout(deadline);
      URL.revokeObjectURL(liveUrl);
    }
  };

  private send(order: WorkerOrder, hear?: (frames: string) => void): Promise<void> {
    return new Promise((resolve, reject) => {
      this.fail = reject;
      if (!this.worker) return;
      // A review that there is no room for is made again when it is next wanted.
      const storing: Promise<unknown>[] = [];
      this.worker.onmessage = ({ data: reply }: MessageEvent<WorkerReply>) => {
        if (typeof reply === 'string') return hear?.(reply);
        if ('bytes' in reply) return void storing.push(storeLoose(reply).catch(() => undefined));
        this.canStop = reply.canStop;
        void Promise.all(storing).then(() => resolve());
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

class WorkerPool {
  private readonly waiting: ((worker: EngineWorker) => void)[] = [];
  private readonly workers: readonly EngineWorker[];

  constructor(setup: WorkerSetup) {
    this.workers = Array.from({ length: WORKERS_A_QUEUE }, () => new EngineWorker(setup));
  }

  readonly carry: Carrier = async (verb, args, hear, signal) => {
    const worker = await this.take();
    try {
      await worker.carry(verb, args, hear, signal);
    } finally {
      const next = this.waiting.shift();
      worker.busy = next !== undefined;
      next?.(worker);
    }
  };

  /** The first that is free, whose hash table and book are warm. */
  private take(): Promise<EngineWorker> {
    const worker = this.workers.find(({ busy }) => !busy);
    if (!worker) return new Promise((resolve) => this.waiting.push(resolve));
    worker.busy = true;
    return Promise.resolve(worker);
  }
}

export function workerCarrier(setup: WorkerSetup): Carrier {
  const pools: Partial<Record<string, WorkerPool>> = {};
  return (verb, args, hear, signal) =>
    new Promise((resolve, reject) => {
      // The caller is answered at once, while the worker winds down.
      const stop = (): void => reject(cancelled());
      signal?.addEventListener('abort', stop);
      // A collection takes a moment to load, and an import longer, which no move must wait for.
      const queue = QUEUES[verb] ?? (COLLECTION_VERBS.includes(verb) ? 'games' : 0);
      const pool = (pools[queue] ??= new WorkerPool(setup));
      Promise.resolve(TABLE_READERS.includes(verb) && setup.tables.get())
        .then(() => pool.carry(verb, args, hear, signal))
        .finally(() => signal?.removeEventListener('abort', stop))
        .then(resolve, reject);
    });
}
