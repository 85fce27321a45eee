// The little that SQLite and IndexedDB must each do. All else is written once, on top of this.

export type Key = [profile: string, kind: string, id: string];

export interface Version {
  readonly saved: number;
  /** The `saved` of the versions that this one replaced, newest first, with spaces between. */
  readonly earlier: string;
  readonly text: string;
}

export interface Row extends Version {
  readonly profile: string;
  readonly kind: string;
  readonly id: string;
}

export interface Change {
  readonly key: Key;
  /** The `saved` that must be there now; 0 for no record. */
  readonly expected: number;
  /** Without one, the record is removed. */
  readonly version?: Version;
}

export interface Table {
  /** The rows whose key starts so, in any order. */
  read(...start: string[]): Promise<Row[]>;
  /** Makes all the changes or none: false if a record was not as expected. */
  commit(changes: readonly Change[]): Promise<boolean>;
}

/** A profile is itself a record, whose text is its name. */
export const PROFILES = ['', 'profile'] as const;

/** The highest `saved`. It is far in the future, and well within what a number holds exactly. */
export const LATEST = 2 ** 50;

const MOST_EARLIER = 100;

/** C and SQLite cannot carry a NUL or half a surrogate pair, so neither store keeps one. */
export function storable(text: string): string {
  return text.replace(/[\0\p{Surrogate}]/gu, '\uFFFD');
}

export function nextVersion(text: string, previous?: Version): Version {
  const earlier = previous ? `${previous.saved} ${previous.earlier}`.trim().split(' ') : [];
  return {
    saved: Math.max(Date.now(), ((previous?.saved ?? 0) % LATEST) + 1),
    earlier: earlier.slice(0, MOST_EARLIER).join(' '),
    text: storable(text),
  };
}

export function descendsFrom(version: Version, other: Version): boolean {
  return version.earlier.split(' ').includes(String(other.saved));
}

export function sameName(first: string, second: string): boolean {
  return first.normalize().toLowerCase() === second.normalize().toLowerCase();
}
