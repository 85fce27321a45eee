// How an export file joins what is stored, without losing either.

import { readArchive } from './archive';
import { PROFILES, descendsFrom, nextVersion, sameName } from './table';
import type { Change, Key, Row, Version } from './table';
import type { Imported } from './types';

/** The table as it will be, and the changes that take it there. */
class Merger {
  readonly changes = new Map<string, Change>();
  readonly counts = { profiles: 0, added: 0, updated: 0 };
  private readonly stored: ReadonlyMap<string, Version>;
  private readonly profiles: { id: string; text: string }[];

  constructor(rows: readonly Row[]) {
    this.stored = new Map(rows.map((row) => [[row.profile, row.kind, row.id].join('\0'), row]));
    this.profiles = rows.filter((row) => row.profile === PROFILES[0]);
  }

  /** Ids are local to a store, so profiles are matched by name. */
  profileId(name: string, newId: () => string): string {
    const known = this.profiles.find((profile) => sameName(profile.text, name));
    if (known) return known.id;
    const id = newId();
    this.profiles.push({ id, text: name });
    this.write([...PROFILES, id], nextVersion(name));
    this.counts.profiles++;
    return id;
  }

  merge(key: Key, theirs: Version): void {
    const ours = this.find(key);
    if (!ours) {
      this.write(key, theirs);
      this.counts.added++;
    } else if (ours.text === theirs.text || descendsFrom(ours, theirs)) {
      return;
    } else if (theirs.saved > ours.saved) {
      if (!descendsFrom(theirs, ours)) this.keepBeside(key, ours);
      this.write(key, theirs);
      this.counts.updated++;
    } else {
      this.keepBeside(key, theirs);
    }
  }

  /** Both copies were edited. The older gets an id that any store would give it, and so only once. */
  private keepBeside([profile, kind, id]: Key, older: Version): void {
    this.merge([profile, kind, `${id}~${older.saved}`], older);
  }

  private find(key: Key): Version | undefined {
    return this.changes.get(key.join('\0'))?.version ?? this.stored.get(key.join('\0'));
  }

  private write(key: Key, { saved, earlier, text }: Version): void {
    const expected = this.stored.get(key.join('\0'))?.saved ?? 0;
    this.changes.set(key.join('\0'), { key, expected, version: { saved, earlier, text } });
  }
}

export async function importArchive(
  file: Blob,
  rows: readonly Row[],
  newId: () => string,
): Promise<{ changes: Change[]; result: Imported }> {
  const merger = new Merger(rows);
  const profiles = await readArchive(file);
  // An update can replace the version that made another of the file's records needless.
  for (let updated = -1; updated < merger.counts.updated;) {
    updated = merger.counts.updated;
    for (const { name, records } of profiles) {
      const profile = merger.profileId(name, newId);
      for (const record of records) merger.merge([profile, record.kind, record.id], record);
    }
  }
  return { changes: [...merger.changes.values()], result: merger.counts };
}
