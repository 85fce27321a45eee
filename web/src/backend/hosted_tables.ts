// The larger endgame tables that a host has put beside the static site, and the pieces of them that
// this browser keeps. They are not the user's data: whatever is lost is fetched again.

import { indexedDatabase, settled, type DatabaseUser } from './indexed_database';
import { Failure } from './types';

export interface HostedTables {
  /** The address of the folder. It changes whenever a file does. */
  readonly folder: string;
  /** By class, such as 2m1k-0m3k. */
  readonly sizes: Readonly<Record<string, number>>;
}

export interface KeptPiece {
  readonly url: string;
  /** Its place in the file, or WHOLE. */
  readonly start: number;
  /** A worker can read a Blob without waiting, and without holding all of it in memory. */
  readonly bytes: Blob;
}

export const WHOLE = -1;
const PIECES_CHANGED = 'spearhit-endings';
const PIECES = 'pieces';

export function hostedFiles({ folder, sizes }: HostedTables): {
  name: string;
  url: string;
  size: number;
}[] {
  return Object.entries(sizes).map(([name, size]) => ({
    name,
    url: `${folder}${name}.table`,
    size,
  }));
}

function startingWith(url: string): IDBKeyRange {
  return IDBKeyRange.bound([url], [`${url}\uffff`]);
}

export class KeptTables {
  private readonly use: DatabaseUser;
  /** Tells every other worker that the kept pieces have changed. */
  readonly changes = new BroadcastChannel(PIECES_CHANGED);

  constructor(readonly tables: HostedTables) {
    // Other sites may share this host's databases.
    this.use = indexedDatabase(`spearhit ${new URL('..', tables.folder).pathname}`, [
      (database) => database.createObjectStore(PIECES, { keyPath: ['url', 'start'] }),
    ]);
  }

  pieces(): Promise<KeptPiece[]> {
    return this.use((database) => {
      const store = database.transaction(PIECES).objectStore(PIECES);
      return settled(store.getAll(startingWith(this.tables.folder)) as IDBRequest<KeptPiece[]>);
    });
  }

  /** Drops the pieces of each file whose address starts so, and of other editions. Then adds. */
  async change(dropped: readonly string[], added: readonly KeptPiece[] = []): Promise<void> {
    const { folder } = this.tables;
    await this.write((store) => {
      store.delete(IDBKeyRange.upperBound([folder]));
      store.delete(IDBKeyRange.lowerBound([`${folder}\uffff`]));
      for (const url of dropped) store.delete(startingWith(url));
    });
    // Safari's private windows refuse a Blob, and never end a transaction that held anything else.
    for (const piece of added) await this.write((store) => store.put(piece));
  }

  private write(work: (store: IDBObjectStore) => unknown): Promise<void> {
    return this.use((database) => {
      const transaction = database.transaction(PIECES, 'readwrite');
      work(transaction.objectStore(PIECES));
      return new Promise((resolve, reject) => {
        transaction.oncomplete = () => resolve();
        transaction.onabort = () => reject(transaction.error ?? new Error());
      });
    });
  }

  /** The files that are not kept whole. */
  async missing(): Promise<ReturnType<typeof hostedFiles>> {
    const whole = (await this.pieces()).filter(({ start }) => start === WHOLE);
    return hostedFiles(this.tables).filter((file) => !whole.some(({ url }) => url === file.url));
  }

  /** Fetches each missing file. Those that have come stay, whatever happens to the rest. */
  async keepAll(onKept: (bytes: number) => void, signal: AbortSignal): Promise<void> {
    try {
      for (const { url, size } of await this.missing()) {
        const bytes = await fetch(url, { cache: 'no-store', signal })
          .then((response) => response.blob())
          .catch(() => undefined);
        signal.throwIfAborted();
        if (bytes?.size !== size)
          throw new Failure(
            'system',
            'Could not fetch all the endings. Check the connection, and try again for the rest.',
          );
        await this.change([url], [{ url, start: WHOLE, bytes }]).catch(() => {
          throw new Failure(
            'system',
            'This browser would not keep the endings. The device may be short of room, or this may be a private window.',
          );
        });
        onKept(size);
      }
    } finally {
      this.changes.postMessage('');
    }
  }

  async removeAll(): Promise<void> {
    await this.change([this.tables.folder]);
    this.changes.postMessage('');
  }
}
