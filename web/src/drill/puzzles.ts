// The built-in puzzles.

import { settings } from '../shell/settings';
import { ask, backend } from '../verbs';

let puzzles: string | undefined;

export async function askPuzzlesPdn(): Promise<string> {
  return (puzzles ??= await backend.askText('puzzles', { to: 'pdn' }));
}

/** A page to print, from a random place in the set. */
export async function askPuzzleSheet(): Promise<string> {
  const count = 9;
  const spare = Math.max(0, (await ask('puzzles', {})).length - count);
  return backend.askText('puzzles', {
    to: 'html',
    notation: settings.notation || undefined,
    count,
    skip: Math.floor(Math.random() * spare),
  });
}
