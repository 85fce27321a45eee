// How an export file joins what is stored, without losing either.

import type { ArchivedProfile } from './archive';
import { IDENTITY, PROFILES, descendsFrom, nextVersion, sameName } from './table';
import type { Change, Key, Row, RecordVersion } from './table';
import type { Imported, Joins, UnknownProfile } from './types';

/** For each identity, the id of the profile that has it. */
function ownersIn(rows: readonly Row[]): Map<string, string> {
  return new Map(rows.filter(({ kind }) => kind === IDENTITY).map((row) => [row.id, row.profile]));
}

/** The table as it will be, and the changes that take it there. */
class Merger {
  readonly changes = new Map<string, Change>();
  readonly counts = { profiles: 0, added: 0, updated: 0 };
  private readonly stored: ReadonlyMap<string, RecordVersion>;
  private readonly profiles: { id: string; text: string }[];

  private readonly owners: Map<string, string>;

  constructor(rows: readonly Row[]) {
    this.owners = ownersIn(rows);
    this.stored = new Map(rows.map((row) => [[row.profile, row.kind, row.id].join('\0'), row]));
    this.profiles = rows.filter((row) => row.profile === PROFILES[0]);
  }

  /** The profile that has one of its identities, or else the one chosen, or else a new one. */
  profileId({ name, identities }: ArchivedProfile, joins: Joins, newId: () => string): string {
    const id =
      identities.map((identity) => this.owners.get(identity)).find((owner) => owner) ??
      this.profiles.find((profile) => profile.id === joins[identities[0]])?.id ??
      this.addProfile(name, newId());
    for (const identity of identities) {
      if (this.owners.has(identity)) continue;
      this.owners.set(identity, id);
      this.write([id, IDENTITY, identity], nextVersion(''));
    }
    return id;
  }

  private addProfile(wanted: string, id: string): string {
    let name = wanted;
    for (let n = 2; this.profiles.some(({ text }) => sameName(text, name)); n++)
      name = `${wanted} ${n}`;
    this.profiles.push({ id, text: name });
    this.write([...PROFILES, id], nextVersion(name));
    this.counts.profiles++;
    return id;
  }

  merge(key: Key, theirs: RecordVersion): void {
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
  private keepBeside([profile, kind, id]: Key, older: RecordVersion): void {
    this.merge([profile, kind, `${id}~${older.saved}`], older);
  }

  private find(key: Key): RecordVersion | undefined {
    return this.changes.get(key.join('\0'))?.version ?? this.stored.get(key.join('\0'));
  }

  private write(key: Key, { saved, earlier, text }: RecordVersion): void {
    const expected = this.stored.get(key.join('\0'))?.saved ?? 0;
    this.changes.set(key.join('\0'), { key, expected, version: { saved, earlier, text } });
  }
}

export function unknownProfiles(
  profiles: readonly ArchivedProfile[],
  rows: readonly Row[],
): UnknownProfile[] {
  const owners = ownersIn(rows);
  return profiles
    .filter(({ identities }) => !identities.some((identity) => owners.has(identity)))
    .map(({ name, identities: [identity] }) => ({ identity, name }));
}

export function importArchive(
  profiles: readonly ArchivedProfile[],
  rows: readonly Row[],
  newId: () => string,
  joins: Joins = {},
): { changes: Change[]; result: Imported; owners: Map<ArchivedProfile, string> } {
  const merger = new Merger(rows);
  const owners = new Map<ArchivedProfile, string>();
  // An update can replace the version that made another of the file's records needless.
  for (let updated = -1; updated < merger.counts.updated;) {
    updated = merger.counts.updated;
    for (const archived of profiles) {
      const profile = merger.profileId(archived, joins, newId);
      owners.set(archived, profile);
      for (const record of archived.records)
        merger.merge([profile, record.kind, record.id], record);
    }
  }
  return { changes: [...merger.changes.values()], result: merger.counts, owners };
}
