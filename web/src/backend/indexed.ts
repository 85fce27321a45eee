// The user's data in IndexedDB: the twin of src/platform/sqlite/store.c.

import { indexedDatabase, settled, type Migration } from './indexed_database';
import type { Change, Row, Table } from './table';

export const RECORDS_DATABASE = 'spearhit';

const RECORDS = 'records';

const MIGRATIONS: readonly Migration[] = [
  (database) => database.createObjectStore(RECORDS, { keyPath: ['profile', 'kind', 'id'] }),
];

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
  const use = indexedDatabase(name, MIGRATIONS);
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
