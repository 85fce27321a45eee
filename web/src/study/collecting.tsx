// Adding a file's games to the collection: its alphabet, the progress, and what came of it.

import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Progress } from '../backend/types';
import { plural } from '../board/model';
import type { Answer, Args } from '../contract';
import { goTo } from '../shell/screen';
import { ask, askLast, rulesName } from '../verbs';
import { closeDialog, openDialog } from '../view/dialog';
import { reactive } from '../view/state';
import { messageOf, run } from '../view/tasks';
import { Button, Message, ProgressBar, Select, type Options } from '../view/widgets';
import { collectionChanged, mine } from './collection';

export type FileText = string | Uint8Array;

const NOTES_KEPT = 50;
const SAMPLE = { words: 6, games: 3000 };
const GUESS = /not UTF-8; assumed/;
const ALPHABETS: Options<string> = [
  ['', "Spearhit's guess"],
  ['windows-1252', 'Western European'],
  ['windows-1250', 'Central European'],
  ['windows-1257', 'Baltic'],
  ['windows-1251', 'Russian (Windows)'],
  ['cp866', 'Russian (DOS)'],
  ['koi8-r', 'Russian (KOI8)'],
];

export function plainNote(note: string): string {
  const [, rules] = /no GameType; assumed ([\w-]+) rules/.exec(note) ?? [];
  if (rules) return `Games that name no rules were read as ${rulesName(rules)}.`;
  return messageOf(note.replace(/^text:(?=\d)/i, 'Line ').replace(/^text: /i, ''));
}

/** Reads games until `isEnough` says so, or the file ends. */
export async function readGames(
  args: Args<'page games'>,
  isEnough: (games: Answer<'page games'>[]) => boolean,
  onNote?: (note: string) => unknown,
): Promise<Answer<'page games'>[]> {
  const games: Answer<'page games'>[] = [];
  const enough = new AbortController();
  const onLine = (game: Answer<'page games'>): void => {
    games.push(game);
    if (isEnough(games)) enough.abort();
  };
  await ask('page games', args, { onLine, onNote, signal: enough.signal }).catch(
    (error: unknown) => {
      if (!enough.signal.aborted) throw error;
    },
  );
  return games;
}

/** A few words that depend on the alphabet; none if the alphabet needed no guess. */
async function sampleWords(text: Uint8Array, encoding?: string): Promise<string[]> {
  const words = new Set<string>();
  let guessed = encoding !== undefined;
  const isEnough = (games: Answer<'page games'>[]): boolean => {
    for (const word of games.at(-1)?.pdn.split(/[\s"{}[\]]+/) ?? [])
      if (/[^ -~]/.test(word)) words.add(word.slice(0, 30));
    return words.size >= SAMPLE.words || games.length >= SAMPLE.games;
  };
  await readGames({ text, encoding }, isEnough, (note) => (guessed ||= GUESS.test(note)));
  return guessed ? [...words].slice(0, SAMPLE.words) : [];
}

function askAlphabet(text: Uint8Array, guess: string[], rules?: string): void {
  const shown = reactive({ encoding: '', words: guess });
  const choose = async (encoding: string): Promise<void> => {
    shown.encoding = encoding;
    const words = encoding ? await sampleWords(text, encoding) : guess;
    if (shown.encoding === encoding) shown.words = words;
  };
  openDialog('Do these look right?', () => (
    <>
      <p>This file does not name its alphabet. Some of its words read like this:</p>
      <Message tone="plain">{shown.words.join(' · ')}</Message>
      <Select label="Alphabet" options={ALPHABETS} value={shown.encoding} onChange={choose} />
      <Button
        look="primary"
        onClick={() => startImport({ text, rules, encoding: shown.encoding || undefined })}
      >
        Yes, add the games
      </Button>
    </>
  ));
}

function showOutcome(
  args: Args<'games import'>,
  { added, duplicates, refused, updated }: Answer<'games import'>,
  notes: string[],
): void {
  const show = (tab: string): void => {
    closeDialog();
    goTo('games', { tab });
  };
  openDialog(`${plural(added, 'game')} added`, () => (
    <>
      {duplicates > 0 && (
        <p>
          {`You had ${plural(duplicates, 'game')} already.`}
          {updated > 0 && ` New notes were added to ${updated} of them.`}
        </p>
      )}
      {refused > 0 && (
        <Message tone="bad">{`${plural(refused, 'game')} could not be read.`}</Message>
      )}
      {added + duplicates > 0 && (
        <>
          <Button look="primary" onClick={() => show('players')}>
            Prepare for a player
          </Button>
          <Button onClick={() => show('games')}>See the games</Button>
        </>
      )}
      {refused > 0 && !args.repair && (
        <Button onClick={() => startImport({ ...args, repair: true })}>
          Mend mistyped moves, where just one change fits
        </Button>
      )}
      {notes.map((note) => (
        <p class="soft">{plainNote(note)}</p>
      ))}
      {notes.length === NOTES_KEPT && <p class="soft">Only the first notes are shown.</p>}
    </>
  ));
}

/** The import lasts as long as its dialog: to close that cancels it. */
function startImport(args: Args<'games import'>): void {
  openDialog('Adding games', function Importing(): ComponentChildren {
    const [progress, onProgress] = useState<Progress | undefined>(undefined);
    const [failure, setFailure] = useState<string>();
    useLayoutEffect(() => {
      const controller = new AbortController();
      const { signal } = controller;
      const notes: string[] = [];
      const onNote = (note: string): unknown =>
        notes.length < NOTES_KEPT && !GUESS.test(note) && notes.push(note);
      run(() =>
        askLast('games import', mine(args), { signal, onProgress, onNote })
          .then((counts) => showOutcome(args, counts, notes))
          .catch((error: unknown) => setFailure(plainNote(messageOf(error))))
          .finally(collectionChanged),
      );
      return () => controller.abort();
    }, []);
    return failure ? (
      <p class="message bad" role="alert">{`No game was added. ${failure}`}</p>
    ) : (
      <>
        <ProgressBar label="Import" done={progress?.done ?? 0} total={progress?.total ?? 1} />
        <p class="soft">If you cancel, none of the games is added.</p>
        <Button onClick={closeDialog}>Cancel</Button>
      </>
    );
  });
}

/**
 * `rules` is for the games that name none. A wrong guess at the alphabet would last, so the player
 * is shown it first.
 */
export async function collect(text: FileText, rules?: string): Promise<void> {
  const foreign = typeof text !== 'string' && new TextDecoder().decode(text).includes('\uFFFD');
  const guess = foreign ? await sampleWords(text) : [];
  if (foreign && guess.length) askAlphabet(text, guess, rules);
  else startImport({ text, rules });
}
