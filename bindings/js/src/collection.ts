// A session's collections of games. A worker is ended to cancel its work, so they are held here and
// lent to it for each request.

import type { HeldBlocks } from '../../../web/src/backend/held_blocks';
import type { Carrier } from '../../../web/src/backend/wire';
import type { WorkerOrder, WorkerReply } from '../../../web/src/backend/worker';
import type { WorkerPort } from '../../../web/src/backend/workers';
import { COLLECTION_VERBS } from '../../../web/src/contract';

export class HeldCollections {
  private readonly byProfile = new Map<string, HeldBlocks>();
  private queue: Promise<unknown> = Promise.resolve();
  /** The request whose turn it is. What an earlier one sends back after being cancelled is dropped. */
  private current: { profile: string } | undefined;

  /** The worker, as `workerCarrier` is to see it. */
  lendTo(worker: WorkerPort): WorkerPort {
    let borrower: typeof this.current;
    const port: WorkerPort = {
      onmessage: null,
      onerror: null,
      terminate: () => worker.terminate(),
      postMessage: (order: WorkerOrder) => {
        borrower = 'verb' in order && order.profile !== undefined ? this.current : undefined;
        const held = borrower && (this.byProfile.get(borrower.profile) ?? new Map());
        worker.postMessage({ ...order, held });
      },
    };
    worker.onerror = (event) => port.onerror?.call(port as never, event) as unknown;
    worker.onmessage = (event: MessageEvent<WorkerReply>) => {
      const held = typeof event.data !== 'string' && 'held' in event.data && event.data.held;
      if (held && borrower && borrower === this.current) this.byProfile.set(borrower.profile, held);
      port.onmessage?.call(port as never, event);
    };
    return port;
  }

  /** Makes the requests that use a collection take turns. */
  inTurn(carry: Carrier): Carrier {
    return (verb, args, hear, signal) => {
      if (!COLLECTION_VERBS.includes(verb)) return carry(verb, args, hear, signal);
      const turn = this.queue.then(() => {
        this.current = { profile: String(args.profile ?? 'Player') };
        return carry(verb, { ...args, ...this.current }, hear, signal).finally(
          () => (this.current = undefined),
        );
      });
      this.queue = turn.catch(() => undefined);
      return turn;
    };
  }
}
