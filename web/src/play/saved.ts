// Games in progress as they are stored: one record each, around the state that `page play` keeps.

import { opponentOf } from '../board/model';
import type { Args, PlayView, Side } from '../contract';
import { listRecords, parseRecord, profile } from '../shell/profile';
import { deleteRecord, findUnsaved } from '../shell/saving';
import { saveEntry, type EntryVersion } from '../study/library';
import { askTree } from '../study/tree';
import { askLast, backend } from '../verbs';

/** 0 makes the first game's first move. */
export type Seat = 0 | 1;

export interface GameRecord {
  state: string;
  /** By seat. */
  names: [string, string];
  /** Whose phone this is, unless two people share it. */
  me?: Seat;
  engine?: { level: number; style: Args<'choose'>['style'] };
  friend?: {
    /** The id that both phones know the match by. */
    link: number;
    /** The state before this player's turn. */
    received: string;
    /** The revision that was last sent. */
    sent?: number;
  };
  /** It is left out of the list of games. */
  hidden?: true;
  /** The last game that was finished, and its place among the player's games. */
  filed?: EntryVersion & {
    game: number;
    revision?: number;
    /** The moves that it had, until play goes on from another place. */
    plies?: number;
    /** Its end was not on the board, and has been taken back. */
    withdrawn?: true;
  };
}

export interface Game extends GameRecord {
  id: string;
  /** The record's version; 0 until it is stored. */
  saved: number;
  view: PlayView;
}

export function sideOf({ view }: Game, seat: Seat): Side {
  return seat ? opponentOf(view.first_plays) : view.first_plays;
}

export function nameOf({ view, names }: Game, side: Side): string {
  return names[side === view.first_plays ? 0 : 1];
}

export function secondsNow(): number {
  return Math.floor(Date.now() / 1000);
}

/** The game after an event or, with none, as it is. It is not stored. */
export async function applied<Given extends Omit<Game, 'view'>>(
  game: Given,
  event: Args<'page play'> = {},
): Promise<Given & Game> {
  const [first, second] = game.names;
  const view = await askLast('page play', {
    state: game.state || undefined,
    first,
    second,
    now: secondsNow(),
    ...event,
  });
  return { ...game, state: view.state, view };
}

export async function loadGame(id: string): Promise<Game | undefined> {
  const record = await backend.store.get(profile.id, 'play', id);
  return record && applied({ ...(parseRecord(record) as GameRecord), id, saved: record.saved });
}

/** The latest first. One that came damaged in an imported file is left out. */
export async function listGames(): Promise<Game[]> {
  const games = await Promise.allSettled(
    (await listRecords('play')).map((record) =>
      applied({ ...(parseRecord(record) as GameRecord), id: record.id, saved: record.saved }),
    ),
  );
  return games
    .flatMap((game) => (game.status === 'fulfilled' && !game.value.hidden ? [game.value] : []))
    .reverse();
}

export async function entryOf({ view }: Game): ReturnType<typeof askTree> {
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  const tag = `Date=${date.map((part) => String(part).padStart(2, '0')).join('.')}`;
  return askTree({ pdn: view.pdn, tag: [tag] });
}

/** Each game of a match has one place among the player's games, however often it is finished. */
async function filed(game: Game): Promise<GameRecord['filed']> {
  const { id, view, filed } = game;
  const own = filed?.game === view.game ? filed : undefined;
  if (!view.result) {
    const withdrawn = own?.plies === view.moves.length;
    return own ? { ...own, plies: undefined, ...(withdrawn && { withdrawn }) } : filed;
  }
  if (own && (own.revision ?? view.revision) === view.revision) return own;
  const place = own ?? { id: `${id}-${view.game}`, saved: 0 };
  const version = await saveEntry('game', await entryOf(game), place);
  return { ...version, game: view.game, revision: view.revision, plies: view.moves.length };
}

/** Takes a resigned game that goes on out of the player's games, unless he has since added to it. */
async function withdraw({ id, saved }: EntryVersion): Promise<void> {
  const entry = await backend.store.get(profile.id, 'game', id);
  if (entry?.saved === saved && !findUnsaved('game', id)) await deleteRecord('game', id);
}

/** Gives nothing if another tab has changed the game since it was read. */
export async function storeGame(game: Game): Promise<Game | undefined> {
  const stored = { ...game, filed: await filed(game) };
  const text = JSON.stringify({
    version: 1,
    ...stored,
    id: undefined,
    saved: undefined,
    view: undefined,
  });
  const record = await backend.store.putIf(profile.id, 'play', game.id, text, game.saved);
  if (record && stored.filed?.withdrawn) await withdraw(stored.filed);
  return record && { ...stored, saved: record.saved };
}

export function removeGame(id: string): Promise<void> {
  return backend.store.remove(profile.id, 'play', id);
}
