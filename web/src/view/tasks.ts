// Work that takes time: its failures are shown to the player, and it can be cancelled.

import { signal } from '@preact/signals';
import { Failure } from '../backend/types';
import { notify } from './toast';

const unfinished = signal(0);

export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  // A square's name, as in f6-d4, keeps its small letter.
  return message.replace(/^.(?!\d)/, (first) => first.toUpperCase());
}

function report(error: unknown): void {
  const cancelled =
    error instanceof Failure
      ? error.kind === 'cancelled'
      : error instanceof DOMException && error.name === 'AbortError';
  if (!cancelled) notify(messageOf(error), 'problem');
}

export function isWorking(): boolean {
  return unfinished.value > 0;
}

/** Does some work, at once or over time, and tells the player if it fails. */
export function run(work: () => unknown): void {
  unfinished.value++;
  void new Promise((resolve) => resolve(work())).catch(report).finally(() => unfinished.value--);
}

/** One piece of work at a time: beginning the next cancels the one before. */
export class Task {
  private readonly controller = signal<AbortController | undefined>(undefined);

  get running(): boolean {
    return this.controller.value !== undefined;
  }

  stop(): void {
    this.controller.value?.abort();
    this.controller.value = undefined;
  }

  async start<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    this.stop();
    const controller = new AbortController();
    this.controller.value = controller;
    try {
      const result = await work(controller.signal);
      controller.signal.throwIfAborted();
      return result;
    } finally {
      if (this.controller.value === controller) this.controller.value = undefined;
    }
  }
}

/** Makes a queue in which each piece of work waits for the one before, however that ends. */
export function oneAtATime(): <Result>(work: () => Promise<Result>) => Promise<Result> {
  let queue: Promise<unknown> = Promise.resolve();
  return (work) => {
    const done = queue.then(work);
    queue = done.catch(() => undefined);
    return done;
  };
}

export async function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  if (milliseconds > 0) await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
