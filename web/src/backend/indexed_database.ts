// An IndexedDB database that is opened when it is needed, and whose failures are fit to show.

import { Failure } from './types';

/** Entry n of a list takes the schema from version n to n + 1. Add to the end; never change one. */
export type Migration = (database: IDBDatabase) => void;

export type DatabaseUser = <Result>(
  work: (database: IDBDatabase) => Promise<Result>,
) => Promise<Result>;

function failure(error: unknown): never {
  const name = error instanceof Error ? error.name : 'unknown';
  const causes: Partial<Record<string, string>> = {
    QuotaExceededError: 'This device has no room left to save in',
    VersionError: 'Your data is from a newer Spearhit, so reload the page',
  };
  const cause = causes[name] ?? `The browser would not reach your saved data (${name})`;
  throw new Failure('system', `${cause}. What was saved before is untouched.`);
}

export function settled<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error());
  });
}

async function open(
  name: string,
  migrations: readonly Migration[],
  onClosed: () => void,
): Promise<IDBDatabase> {
  const request = indexedDB.open(name, migrations.length);
  request.onupgradeneeded = ({ oldVersion }) => {
    for (const migrate of migrations.slice(oldVersion)) migrate(request.result);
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

export function indexedDatabase(name: string, migrations: readonly Migration[]): DatabaseUser {
  let opening: Promise<IDBDatabase> | undefined;
  const forget = (): void => {
    opening = undefined;
  };
  return (work) => {
    opening ??= open(name, migrations, forget);
    opening.catch(forget);
    return opening.then(work).catch(failure);
  };
}
