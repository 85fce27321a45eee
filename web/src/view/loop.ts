// The page is redrawn from its state after every event, and again when the work it began ends.

import { Failure } from '../backend/types';
import { createPainter, type View } from './dom';
import { notify } from './notices';

let paint: (() => void) | undefined;
let scheduled = false;
let unfinished = 0;

export function redraw(): void {
  if (scheduled) return;
  scheduled = true;
  queueMicrotask(() => {
    scheduled = false;
    paint?.();
  });
}

export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.charAt(0).toUpperCase() + message.slice(1);
}

function report(error: unknown): void {
  const cancelled =
    error instanceof Failure
      ? error.kind === 'cancelled'
      : error instanceof DOMException && error.name === 'AbortError';
  if (!cancelled) notify(messageOf(error), 'problem');
}

async function follow(work: Promise<unknown>): Promise<void> {
  unfinished++;
  await work.catch(report);
  unfinished--;
  redraw();
}

export function isWorking(): boolean {
  return unfinished > 0;
}

/** Does some work, at once or over time, and tells the player if it fails. */
export function run(work: () => unknown): void {
  try {
    const result = work();
    if (result instanceof Promise) void follow(result);
  } catch (error) {
    report(error);
  }
  redraw();
}

/** When the focused control has gone, a keyboard user carries on from the screen's next step. */
function rescueFocus(before: Element | null): void {
  if (!before || before.isConnected || document.activeElement !== document.body) return;
  const next =
    document.querySelector<HTMLElement>('[data-next-step]') ?? document.querySelector('main');
  next?.focus({ preventScroll: true });
}

export function startDrawing(root: Element, view: () => View): void {
  const painter = createPainter(root, run);
  paint = () => {
    const focused = document.activeElement;
    painter(view());
    rescueFocus(focused);
  };
  redraw();
}

/** One piece of work at a time: beginning the next cancels the one before. */
export class Job {
  private controller: AbortController | undefined;

  get running(): boolean {
    return this.controller !== undefined;
  }

  stop(): void {
    this.controller?.abort();
    this.controller = undefined;
  }

  async start<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    this.stop();
    const controller = new AbortController();
    this.controller = controller;
    redraw();
    try {
      const result = await work(controller.signal);
      controller.signal.throwIfAborted();
      return result;
    } finally {
      if (this.controller === controller) this.controller = undefined;
      redraw();
    }
  }
}

export async function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  redraw();
  if (milliseconds > 0) await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
