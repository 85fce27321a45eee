// Whose data the page is showing, and that profile's records.

import type { Profile, Saved } from '../backend/types';
import { backend } from '../verbs';
import { reactive } from '../view/state';

const CHOSEN_KEY = 'spearhit-profile';
const FIRST_NAME = 'Player';

export type Kind =
  | 'settings'
  | 'session'
  | 'play'
  | 'game'
  | 'chart'
  | 'mistake'
  | 'review'
  | 'schedule'
  | 'cook'
  | 'homework'
  | 'attempt'
  | 'assignment'
  | 'report';

export const profile = reactive<Profile>({ id: '', name: '' });

/** Each tab keeps its own choice, and a new tab starts from the latest. */
function remember(id: string): void {
  sessionStorage.setItem(CHOSEN_KEY, id);
  localStorage.setItem(CHOSEN_KEY, id);
}

export async function openProfile(): Promise<void> {
  const chosen = sessionStorage.getItem(CHOSEN_KEY) ?? localStorage.getItem(CHOSEN_KEY);
  const all = await backend.store.profiles();
  Object.assign(
    profile,
    all.find(({ id }) => id === chosen) ??
      all[0] ??
      (await backend.store.createProfile(FIRST_NAME)),
  );
  remember(profile.id);
}

/** Reloads, so that nothing of one player's stays on a screen for the next. */
export function switchProfile(id: string): void {
  remember(id);
  location.reload();
}

export function listRecords(kind: Kind): Promise<Saved[]> {
  return backend.store.list(profile.id, kind);
}

export function countRecords(kind: Kind): Promise<number> {
  return backend.store.count(profile.id, kind);
}

/** What a record's JSON holds; nothing if it came damaged in an imported file. */
export function parseRecord(record: Saved | undefined): object {
  try {
    const value: unknown = JSON.parse(record?.text ?? '{}');
    return typeof value === 'object' && value !== null ? value : {};
  } catch {
    return {};
  }
}

export async function loadState<State>(kind: Kind, id: string): Promise<Partial<State>> {
  return parseRecord(await backend.store.get(profile.id, kind, id));
}

export async function saveState(kind: Kind, id: string, state: object): Promise<void> {
  await backend.store.put(profile.id, kind, id, JSON.stringify({ version: 1, ...state }));
}
