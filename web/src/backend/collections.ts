// A profile's collection of games as a whole: for the export file, and for deleting the profile.

import type { Answer } from '../contract';
import { Failure } from './types';
import type { Asker } from './wire';

export interface ArchivedCollection {
  /** The PDN of each game that was imported. Those saved on the page are records. */
  readonly games: readonly string[];
  /** Each is a spelling, and the player's name that it is joined to. */
  readonly joins: readonly (readonly [string, string])[];
}

/** At three bytes a character, this is within the limit of one request. */
const BATCH_CHARACTERS = 16 << 20;

export async function exportCollection(asker: Asker, profile: string): Promise<ArchivedCollection> {
  const games = await asker.ask<Answer<'games export'>>('games export', {
    profile,
    imported: true,
  });
  const players = await asker.ask<Answer<'games players'>>('games players', { profile });
  return {
    games: games.map(({ pdn }) => pdn),
    joins: players.flatMap(({ name, spellings }) =>
      spellings.map((other) => [other, name] as const),
    ),
  };
}

function* batchesOf(games: readonly string[]): Generator<string> {
  let batch = '';
  for (const game of games) {
    if (batch && batch.length + game.length > BATCH_CHARACTERS) {
      yield batch;
      batch = '';
    }
    batch += `${game}\n`;
  }
  if (batch) yield batch;
}

/** It can be done again after a failure, since no game goes in twice. */
export async function importCollection(
  asker: Asker,
  profile: string,
  { games, joins }: ArchivedCollection,
): Promise<{ added: number; updated: number }> {
  const counts = { added: 0, updated: 0, refused: 0 };
  for (const batch of batchesOf(games)) {
    const text = new TextEncoder().encode(batch);
    for (const line of await asker.ask<Answer<'games import'>>('games import', { profile, text }))
      for (const count of ['added', 'updated', 'refused'] as const) counts[count] += line[count];
  }
  for (const [player, to] of joins)
    await asker.ask('games join', { profile, player, to, 'as-written': true });
  if (counts.refused === 0) return counts;
  throw new Failure('input', `The file is damaged, and ${counts.refused} could not be read.`);
}

export async function eraseCollection(asker: Asker, profile: string): Promise<void> {
  await asker.ask('page collection', { profile, erase: true });
}
