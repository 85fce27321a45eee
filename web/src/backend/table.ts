// The little that SQLite and IndexedDB must each do. All else is written once, on top of this.

export type Key = [profile: string, kind: string, id: string];

export interface RecordVersion {
  readonly saved: number;
  /** The versions that this one replaced, newest first, each as "SAVED #CHECKSUM". */
  readonly earlier: string;
  readonly text: string;
}

export interface Row extends RecordVersion {
  readonly profile: string;
  readonly kind: string;
  readonly id: string;
}

export interface Change {
  readonly key: Key;
  /** The `saved` that must be there now; 0 for no record. */
  readonly expected: number;
  /** Without one, the record is removed. */
  readonly version?: RecordVersion;
}

export interface Table {
  /** The rows whose key starts so, in any order. */
  read(...start: string[]): Promise<Row[]>;
  count(profile: string, kind: string): Promise<number>;
  /** Makes all the changes or none: false if a record was not as expected. */
  commit(changes: readonly Change[]): Promise<boolean>;
}

/** A profile is itself a record, whose text is its name. */
export const PROFILES = ['', 'profile'] as const;

/** The kind of record whose id tells a profile in an export file from others of its name. */
export const IDENTITY = 'identity';

/** The kind of record that holds Drill's card states. The reviews give them, so none is exported. */
export const SCHEDULE = 'schedule';

/** The highest `saved`. It is far in the future, and well within what a number holds exactly. */
export const LATEST = 2 ** 50;

const MOST_EARLIER = 100;

/** C and SQLite cannot carry a NUL or half a surrogate pair, so neither store keeps one. */
export function storable(text: string): string {
  return text.replace(/[\0\p{Surrogate}]/gu, '\uFFFD');
}

export function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** FNV-1a, since a page that is served without HTTPS has no `crypto.subtle`. */
export function checksum(text: string): string {
  let sum = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x1000193);
  return (sum >>> 0).toString(36);
}

export function nextVersion(text: string, previous?: RecordVersion): RecordVersion {
  const earlier = previous
    ? `${previous.saved} #${checksum(previous.text)} ${previous.earlier}`
    : '';
  return {
    saved: Math.max(Date.now(), ((previous?.saved ?? 0) % LATEST) + 1),
    earlier: earlier
      .trim()
      .split(' ', 2 * MOST_EARLIER)
      .join(' '),
    text: storable(text),
  };
}

export function descendsFrom(version: RecordVersion, other: RecordVersion): boolean {
  return version.earlier.split(' ').includes(String(other.saved));
}

/** The `saved` of the version, if there was one, that put `text` in the place of `base`. */
export function savedAfter(current: RecordVersion, base: number, text: string): number | undefined {
  const words = current.earlier.split(' ');
  const at = base === 0 ? words.length : words.indexOf(String(base));
  return at >= 2 && words[at - 1] === `#${checksum(text)}` ? Number(words[at - 2]) : undefined;
}

export function sameName(first: string, second: string): boolean {
  return first.normalize().toLowerCase() === second.normalize().toLowerCase();
}
