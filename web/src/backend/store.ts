// Profiles and their records, over either kind of table.

import { exportArchive, readArchive } from './archive';
import { eraseCollection, exportCollection, importCollection } from './collections';
import type { ArchivedCollection } from './collections';
import { importArchive, unknownProfiles } from './merge';
import {
  IDENTITY,
  PROFILES,
  SCHEDULE,
  checksum,
  newId,
  nextVersion,
  sameName,
  savedAfter,
  storable,
} from './table';
import type { Change, Row, Table, RecordVersion } from './table';
import { Failure } from './types';
import type { Imported, Joins, Profile, Saved, Store, UnknownProfile } from './types';
import type { Asker } from './wire';

/** How tabs tell each other of changes. */
export type Channel = Pick<BroadcastChannel, 'postMessage'> &
  Pick<EventTarget, 'addEventListener' | 'removeEventListener'>;

/** Reads the table and works out what to change. */
type Plan<Result> = () => Promise<{ changes: readonly Change[]; result: Result }>;

const LONGEST_NAME = 100;
const MOST_ATTEMPTS = 50;

function checkedName(typed: string): string {
  const name = storable(typed).trim();
  if (name.length > 0 && name.length <= LONGEST_NAME) return name;
  throw new Failure('input', `A profile needs a name of 1 to ${LONGEST_NAME} characters.`);
}

function savedOf(id: string, { saved, text }: RecordVersion): Saved {
  return { id, saved, text };
}

function removal({ profile, kind, id, saved }: Row): Change {
  return { key: [profile, kind, id], expected: saved };
}

function profileGone(): Failure {
  return new Failure('input', 'That profile has been deleted, perhaps in another tab.');
}

export class TableStore implements Store {
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly table: Table,
    private readonly channel: Channel,
    /** Reaches the profiles' collections of games. */
    private readonly asker: Asker,
  ) {}

  async profiles(): Promise<Profile[]> {
    const rows = await this.read(...PROFILES);
    const profiles = rows.map(({ id, text }) => ({ id, name: text }));
    return profiles.sort((first, second) => first.name.localeCompare(second.name));
  }

  createProfile(typed: string): Promise<Profile> {
    return this.change(async () => {
      const name = checkedName(typed);
      const rows = await this.table.read(...PROFILES);
      const twin = rows.find((row) => sameName(row.text, name));
      if (twin) return { changes: [], result: { id: twin.id, name: twin.text } };
      // Two tabs that open together must not both make the first profile.
      const id = rows.length === 0 ? 'first' : newId();
      const change: Change = { key: [...PROFILES, id], expected: 0, version: nextVersion(name) };
      return { changes: [change], result: { id, name } };
    });
  }

  renameProfile(id: string, typed: string): Promise<void> {
    return this.change(async () => {
      const name = checkedName(typed);
      const rows = await this.table.read(...PROFILES);
      const old = rows.find((row) => row.id === id);
      if (!old) throw profileGone();
      if (rows.some((row) => row !== old && sameName(row.text, name))) {
        throw new Failure('input', `There is already a profile named ${name}.`);
      }
      return { changes: [{ ...removal(old), version: nextVersion(name, old) }], result: undefined };
    });
  }

  deleteProfile(id: string): Promise<void> {
    return this.change(async () => {
      const rows = [...(await this.table.read(...PROFILES, id)), ...(await this.table.read(id))];
      if (rows.some(({ profile }) => profile !== id)) await eraseCollection(this.asker, id);
      return { changes: rows.map(removal), result: undefined };
    });
  }

  async list(profile: string, kind: string): Promise<Saved[]> {
    const records = (await this.read(profile, kind)).map((row) => savedOf(row.id, row));
    return records.sort((a, b) => a.saved - b.saved || a.id.localeCompare(b.id));
  }

  async count(profile: string, kind: string): Promise<number> {
    await this.queue;
    return this.table.count(profile, kind);
  }

  async get(profile: string, kind: string, id: string): Promise<Saved | undefined> {
    const [row] = await this.read(profile, kind, storable(id));
    return row && savedOf(id, row);
  }

  put(profile: string, kind: string, id: string, text: string, base?: number): Promise<Saved> {
    return this.change(async () => {
      let plan = await this.planSave(profile, kind, id, text, base);
      // The copy's id comes from what was asked, so that asking again makes no second copy.
      for (let copy = id; !plan.result;) {
        copy += `~${checksum(`${base ?? 0} ${text}`)}`;
        plan = await this.planSave(profile, kind, copy, text, 0);
      }
      return { ...plan, result: plan.result };
    });
  }

  putIf(
    profile: string,
    kind: string,
    id: string,
    text: string,
    base: number,
  ): Promise<Saved | undefined> {
    return this.change(() => this.planSave(profile, kind, id, text, base, true));
  }

  remove(profile: string, kind: string, id: string): Promise<void> {
    return this.change(async () => {
      const rows = await this.table.read(profile, kind, storable(id));
      return { changes: rows.map(removal), result: undefined };
    });
  }

  async exportAll(): Promise<Blob> {
    // A full disk must not stop a backup. Its profiles are then unknown to whoever imports it.
    await this.change(() => this.planIdentities()).catch(() => undefined);
    const rows = (await this.read()).filter(({ kind }) => kind !== SCHEDULE);
    const collections = new Map<string, ArchivedCollection>();
    for (const { profile, id } of rows)
      if (profile === PROFILES[0]) collections.set(id, await exportCollection(this.asker, id));
    return exportArchive(rows, collections);
  }

  async unknownProfiles(file: Blob): Promise<UnknownProfile[]> {
    return unknownProfiles(await readArchive(file), await this.read());
  }

  async importAll(file: Blob, joins: Joins = {}): Promise<Imported> {
    const { result, owners } = await this.change(async () => {
      const plan = importArchive(await readArchive(file), await this.table.read(), newId, joins);
      return { changes: plan.changes, result: plan };
    });
    let { added, updated } = result;
    for (const [archived, id] of owners) {
      const games = await importCollection(this.asker, id, archived).catch((failure: unknown) => {
        const { kind, message } = failure as Failure;
        throw new Failure(kind, `Not all the games of ${archived.name} were imported. ${message}`);
      });
      added += games.added;
      updated += games.updated;
    }
    return { ...result, added, updated };
  }

  onChange(listener: () => void): () => void {
    // No message comes from another browser, or reaches a tab that the phone has put to sleep.
    const onShown = (): void => {
      if (!document.hidden) listener();
    };
    this.channel.addEventListener('message', listener);
    document.addEventListener('visibilitychange', onShown);
    return () => {
      this.channel.removeEventListener('message', listener);
      document.removeEventListener('visibilitychange', onShown);
    };
  }

  /** The result is undefined if the record is no longer `base`, or if `strict` and it has gone. */
  private async planSave(
    profile: string,
    kind: string,
    id: string,
    typed: string,
    base: number | undefined,
    strict = false,
  ): ReturnType<Plan<Saved | undefined>> {
    const text = storable(typed);
    const [[owner], [current]] = await Promise.all([
      this.table.read(...PROFILES, profile),
      this.table.read(profile, kind, storable(id)),
    ]);
    if (!owner) throw profileGone();
    if (current?.text === text) return { changes: [], result: savedOf(id, current) };
    const expected = current?.saved ?? 0;
    if (base !== undefined && base !== expected && (current || strict)) {
      const saved = current && savedAfter(current, base, text);
      return { changes: [], result: saved ? { id, saved, text } : undefined };
    }
    const version = nextVersion(text, current);
    return {
      changes: [{ key: [profile, kind, storable(id)], expected, version }],
      result: savedOf(id, version),
    };
  }

  /** A profile needs an identity only once it leaves this store. */
  private async planIdentities(): ReturnType<Plan<undefined>> {
    const changes: Change[] = [];
    for (const { id } of await this.table.read(...PROFILES)) {
      if ((await this.table.read(id, IDENTITY)).length > 0) continue;
      changes.push({ key: [id, IDENTITY, newId()], expected: 0, version: nextVersion('') });
    }
    return { changes, result: undefined };
  }

  private async read(...start: string[]): Promise<Row[]> {
    await this.queue;
    return this.table.read(...start);
  }

  /** One tab's changes are made in the order asked, so that its last save is the one that stays. */
  private change<Result>(plan: Plan<Result>): Promise<Result> {
    const changed = this.queue.then(() => this.commit(plan));
    this.queue = changed.catch(() => undefined);
    return changed;
  }

  /** Plans afresh whenever another tab gets there first. */
  private async commit<Result>(plan: Plan<Result>): Promise<Result> {
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      const { changes, result } = await plan();
      // A commit whose answer was lost is sent again and refused, though it has changed things.
      if (changes.length === 0 && attempt === 0) return result;
      if (changes.length === 0 || (await this.table.commit(changes))) {
        this.channel.postMessage('changed');
        return result;
      }
    }
    throw new Failure('system', 'Another tab keeps changing this, so it was not saved. Try again.');
  }
}
