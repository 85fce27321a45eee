// The player's games, charts and mistakes, each stored as a title and PDN.

import { newId } from '../backend';
import type { Saved } from '../backend/types';
import { listRecords, parseRecord, profile } from '../shell/profile';
import { findUnsaved, keepRecord, saveCount, unsaved } from '../shell/saving';
import { backend } from '../verbs';

export type EntryKind = 'game' | 'chart' | 'mistake' | 'cook';

export interface Entry {
  title: string;
  pdn: string;
  /** The player has given it no name. */
  draft?: boolean;
}

/** Which stored version an entry is. */
export interface EntryVersion {
  id: string;
  /** 0 until it has been stored. */
  saved: number;
}

export type StoredEntry = Entry & EntryVersion;

function entryOf(record: Saved): StoredEntry {
  const { title, pdn, draft }: Partial<Record<keyof Entry, unknown>> = parseRecord(record);
  return {
    title: typeof title === 'string' ? title : 'Untitled',
    pdn: typeof pdn === 'string' ? pdn : '',
    draft: draft === true,
    id: record.id,
    saved: record.saved,
  };
}

function textOf({ title, pdn, draft }: Entry): string {
  return JSON.stringify({ version: 1, title, pdn, ...(draft && { draft }) });
}

export function newEntry(entry: Entry): StoredEntry {
  return { ...entry, id: newId(), saved: 0 };
}

/** Newest first, with those that are still on their way to the store. */
export async function listEntries(kind: EntryKind): Promise<StoredEntry[]> {
  const before = saveCount;
  const stored = await listRecords(kind);
  if (before !== saveCount) return listEntries(kind);
  const waiting = unsaved.value
    .filter((record) => record === findUnsaved(kind, record.id))
    .map((record) => ({ ...record, text: record.next ?? record.text }));
  return [...stored.filter(({ id }) => !findUnsaved(kind, id)), ...waiting].reverse().map(entryOf);
}

/** Saves it in the background. If another tab has changed this version, both are kept. */
export function keepEntry(kind: EntryKind, entry: StoredEntry): void {
  keepRecord(kind, { id: entry.id, saved: entry.saved, text: textOf(entry) });
}

/** Saves it with one try, for a caller that must know the outcome. */
export async function saveEntry(
  kind: EntryKind,
  entry: Entry,
  replaces: EntryVersion = newEntry(entry),
): Promise<EntryVersion> {
  const { id, saved } = await backend.store.put(
    profile.id,
    kind,
    replaces.id,
    textOf(entry),
    replaces.saved,
  );
  return { id, saved };
}
