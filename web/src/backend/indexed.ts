// The user's data in IndexedDB: the twin of src/platform/sqlite/store.c.

import type { Change, Row, Table } from './table';
import { Failure } from './types';

const RECORDS = 'records';

/** Entry n takes the schema from version n to n + 1. Add to the end; never change one. */
const MIGRATIONS: readonly ((database: IDBDatabase) => void)[] = [
  (database) => database.createObjectStore(RECORDS, { keyPath: ['profile', 'kind', 'id'] }),
];

function failure(error: unknown): never {
  const name = error instanceof Error ? error.name : 'unknown';
  const causes: Partial<Record<string, string>> = {
    QuotaExceededError: 'This device has no room left to save in',
    VersionError: 'Your data is from a newer Spearhit, so reload the page',
  };
  const cause = causes[name] ?? `The browser would not reach your saved data (${name})`;
  throw new Failure('system', `${cause}. What was saved before is untouched.`);
}

function settled<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error());
  });
}

async function open(name: string, onClosed: () => void): Promise<IDBDatabase> {
  const request = indexedDB.open(name, MIGRATIONS.length);
  request.onupgradeneeded = ({ oldVersion }) => {
    for (const migrate of MIGRATIONS.slice(oldVersion)) migrate(request.result);
  };
  const database = await settled(request);
  database.onclose = onClosed;
  // A newer page in another tab cannot migrate until we let go.
  database.onversionchange = () => {
    database.close();
    onClosed();
  };
  return database;
}

function commit(database: IDBDatabase, changes: readonly Change[]): Promise<boolean> {
  const transaction = database.transaction(RECORDS, 'readwrite', { durability: 'strict' });
  const records = transaction.objectStore(RECORDS);
  let overtaken = false;
  for (const { key, expected, version } of changes) {
    const [profile, kind, id] = key;
    // `add` refuses a key that is there, which spares an import half its requests.
    if (version && expected === 0) {
      records.add({ profile, kind, id, ...version });
      continue;
    }
    const current = records.get(key) as IDBRequest<Row | undefined>;
    current.onsuccess = () => {
      overtaken = (current.result?.saved ?? 0) !== expected;
      if (overtaken) transaction.abort();
      else if (version) records.put({ profile, kind, id, ...version });
      else records.delete(key);
    };
  }
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(true);
    transaction.onabort = () => {
      if (overtaken || transaction.error?.name === 'ConstraintError') resolve(false);
      else reject(transaction.error ?? new Error());
    };
  });
}

export function indexedTable(name: string): Table {
  let opening: Promise<IDBDatabase> | undefined;
  const forget = (): void => {
    opening = undefined;
  };
  const use = <Result>(work: (database: IDBDatabase) => Promise<Result>): Promise<Result> => {
    opening ??= open(name, forget);
    opening.catch(forget);
    return opening.then(work).catch(failure);
  };
  const query = <Result>(
    start: string[],
    ask: (records: IDBObjectStore, range: IDBKeyRange) => IDBRequest<Result>,
  ): Promise<Result> =>
    use((database) => {
      // A list sorts after every string.
      const range = IDBKeyRange.bound(start, [...start, []]);
      return settled(ask(database.transaction(RECORDS).objectStore(RECORDS), range));
    });
  return {
    read: (...start) =>
      query(start, (records, range) => records.getAll(range) as IDBRequest<Row[]>),
    count: (...start) => query(start, (records, range) => records.count(range)),
    commit: (changes) => use((database) => commit(database, changes)),
  };
}
