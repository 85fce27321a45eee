// One profile's collection of games in IndexedDB: the twin of src/platform/sqlite/block_store.c.
//
// The engine cannot wait for the browser, so a worker holds all the blocks in memory. Each version
// of a block is stored under a rising number, and the worker reads only those that it has not seen.

import { RECORDS_DATABASE, indexedTable } from './indexed';
import { indexedDatabase, settled, type DatabaseUser, type Migration } from './indexed_database';
import { storable, type Row } from './table';

interface StoredBlock {
  readonly number: number;
  readonly name: string;
  /** Empty if the block has been removed. */
  readonly bytes: Uint8Array;
}

/** A block that can be stored at any time, and the number of any that it replaces. */
export interface LooseBlock {
  readonly profile: string;
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly replaces: number | undefined;
}

type Changes = Map<string, Uint8Array>;

const BLOCKS = 'blocks';
const MIGRATIONS: readonly Migration[] = [
  (database) => database.createObjectStore(BLOCKS, { keyPath: 'number', autoIncrement: true }),
];

/** Every change writes this block, but for a review, which cannot clash with another change. */
const HEAD = 'head';
/** Stands for the removal of all the blocks before it. */
const ERASED = '';
const EMPTY = new Uint8Array();

const records = indexedTable(RECORDS_DATABASE);

const databases: Partial<Record<string, DatabaseUser>> = {};

function databaseOf(profile: string): DatabaseUser {
  return (databases[profile] ??= indexedDatabase(`spearhit games ${profile}`, MIGRATIONS));
}

function completed(transaction: IDBTransaction): Promise<unknown> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error());
  });
}

/** The page does this for a worker, which can store nothing while it is busy. */
export function storeLoose({ profile, name, bytes, replaces }: LooseBlock): Promise<unknown> {
  return databaseOf(profile)((database) => {
    const blocks = database.transaction(BLOCKS, 'readwrite').objectStore(BLOCKS);
    if (replaces) blocks.delete(replaces);
    blocks.add({ name, bytes });
    return completed(blocks.transaction);
  });
}

/** A transaction holds its lock until the task that heard its last answer has ended. */
function nextTask(): Promise<unknown> {
  return new Promise((resolve) => setTimeout(resolve));
}

interface SavedGame {
  readonly saved: number;
  readonly fields: Partial<Record<string, unknown>>;
}

function savedGameOf({ saved, text }: Row): SavedGame {
  try {
    return { saved, fields: { ...(JSON.parse(text) as object) } };
  } catch {
    return { saved, fields: {} };
  }
}

export class Blocks {
  /** Whether a transaction has ended since the last `save`, and is still to be stored. */
  changed = false;
  private readonly use: DatabaseUser;
  private database: IDBDatabase | undefined;
  private readonly stored = new Map<string, StoredBlock>();
  private latest = 0;
  private savedGames = new Map<string, SavedGame>();
  private unsaved: Changes = new Map();
  private underWay: Changes = new Map();

  constructor(
    readonly profile: string,
    private readonly onLoose: (block: LooseBlock) => void,
  ) {
    this.use = databaseOf(profile);
  }

  /** Catches up with the browser's storage, and forgets whatever was not stored. */
  async load(): Promise<void> {
    const [rows] = await Promise.all([
      records.read(this.profile, 'game'),
      this.use((database) => this.catchUp(database)),
    ]);
    this.savedGames = new Map(
      rows.map((row) => {
        const known = this.savedGames.get(row.id);
        return [row.id, known?.saved === row.saved ? known : savedGameOf(row)];
      }),
    );
    this.unsaved = new Map();
    this.underWay = new Map();
    this.changed = false;
    await nextTask();
  }

  /** Stores all the changes or none: false if someone else has made one since `load`. */
  async save(): Promise<boolean> {
    if (!this.changed) return true;
    this.changed = false;
    if (!(await this.use((database) => this.commit(database)))) return false;
    this.unsaved = new Map();
    await this.use((database) => this.catchUp(database));
    await nextTask();
    return true;
  }

  read(name: string): Uint8Array | undefined {
    return this.underWay.get(name) ?? this.unsaved.get(name) ?? this.stored.get(name)?.bytes;
  }

  write(name: string, bytes: Uint8Array): void {
    this.underWay.set(name, bytes);
  }

  erase(): void {
    this.write(ERASED, EMPTY);
  }

  end(keep: boolean): void {
    const changes = this.underWay;
    this.underWay = new Map();
    if (!keep || changes.size === 0) return;
    const exclusive = changes.has(HEAD) || changes.has(ERASED);
    // A review names its game by an id, which must itself have been stored.
    const loose = !exclusive && !this.unsaved.has(HEAD);
    this.changed ||= exclusive;
    for (const [name, bytes] of changes) {
      this.unsaved.set(name, bytes);
      const replaces = this.stored.get(name)?.number;
      if (loose) this.onLoose({ profile: this.profile, name, bytes, replaces });
    }
  }

  listSaved(): string {
    const named = [...this.savedGames].filter(([, { fields }]) => fields.draft !== true);
    return named.map(([id, { saved }]) => `${id}\0${saved}\0`).join('');
  }

  readSaved(id: string, field: string): string {
    const value = this.savedGames.get(id)?.fields[field];
    return typeof value === 'string' ? storable(value) : '';
  }

  private unseen(blocks: IDBObjectStore): IDBRequest<StoredBlock[]> {
    return blocks.getAll(IDBKeyRange.lowerBound(this.latest, true)) as IDBRequest<StoredBlock[]>;
  }

  private async catchUp(database: IDBDatabase): Promise<void> {
    // The database is opened again if the browser has cleared it.
    if (database !== this.database) {
      this.database = database;
      this.stored.clear();
      this.latest = 0;
    }
    const blocks = database.transaction(BLOCKS).objectStore(BLOCKS);
    for (const block of await settled(this.unseen(blocks))) {
      if (block.name === ERASED) this.stored.clear();
      this.stored.set(block.name, block);
      this.latest = block.number;
    }
  }

  private put(blocks: IDBObjectStore, changes: Changes): void {
    if (changes.has(ERASED)) {
      blocks.clear();
      blocks.add({ name: ERASED, bytes: EMPTY });
      return;
    }
    for (const [name, bytes] of changes) {
      const old = this.stored.get(name);
      if (old) blocks.delete(old.number);
      if (old || bytes.length > 0) blocks.add({ name, bytes });
    }
  }

  private async commit(database: IDBDatabase): Promise<boolean> {
    if (database !== this.database) return false;
    const transaction = database.transaction(BLOCKS, 'readwrite', { durability: 'strict' });
    const blocks = transaction.objectStore(BLOCKS);
    const unseen = this.unseen(blocks);
    let overtaken = false;
    unseen.onsuccess = () => {
      overtaken = unseen.result.some(({ name }) => name === HEAD || name === ERASED);
      if (!overtaken) this.put(blocks, this.unsaved);
    };
    await completed(transaction);
    return !overtaken;
  }
}
