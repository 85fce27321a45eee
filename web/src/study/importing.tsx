// Opening a file or pasted text: what to do with several games or charts, and mending one that has a mistyped move.

import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Answer, Refusal } from '../contract';
import { rulesName } from '../verbs';
import { confirmThen, openDialog, thenClose } from '../view/dialog';
import { pickFile } from '../view/files';
import { notify } from '../view/toast';
import { Button, Form, Item, Message, Submit, TextField, valueOf } from '../view/widgets';
import { collect, plainNote, readGames, type FileText } from './collecting';
import type { Entry, EntryKind } from './library';
import { askTree } from './tree';

const MAX_FILE_MEGABYTES = 16;
const GAMES_LISTED = 50;
const NOTES_SHOWN = 3;

type GameInFile = Answer<'page games'>;
type Opener = (entry: Entry) => unknown;

function describeRefusal({ line, number, cause }: Refusal): string {
  return `Line ${line}, move ${number}: ${cause}.`;
}

function Repair({ game, open }: { game: GameInFile; open: Opener }): ComponentChildren {
  const { title, refused } = game;
  if (!refused) return null;
  const { repair } = refused;
  // Without its result, the game can be entered on from where it stops.
  const openStart = async (): Promise<unknown> =>
    open({ title, pdn: (await askTree({ pdn: game.pdn, result: 'none' })).pdn });
  return (
    <div
      class="message bad stack"
      role="alert"
      ref={(box) => box?.scrollIntoView({ block: 'nearest' })}
    >
      <p>{describeRefusal(refused)}</p>
      {repair && (
        <Button look="primary" onClick={() => thenClose(() => open({ title, pdn: repair.pdn }))}>
          {`Play ${repair.meant} for ${repair.written} at move ${repair.number}`}
        </Button>
      )}
      <Button onClick={() => thenClose(openStart)}>{`Open it up to move ${refused.number}`}</Button>
    </div>
  );
}

function chooseAmong(games: GameInFile[], notes: string[], open: Opener): void {
  const choose = (game: GameInFile): unknown =>
    game.refused
      ? openDialog(game.title, () => <Repair game={game} open={open} />)
      : thenClose(() => open(game));
  openDialog(`Choose among ${games.length} charts`, function Chooser() {
    const [wanted, setWanted] = useState('');
    const found = games.filter(({ title }) => title.toLowerCase().includes(wanted.toLowerCase()));
    return (
      <>
        {notes.map((note) => (
          <Message tone="plain">{note}</Message>
        ))}
        <input
          type="text"
          aria-label="Find by name"
          placeholder="Find by name"
          onInput={(event) => setWanted(valueOf(event))}
        />
        <ul class="list">
          {found.slice(0, GAMES_LISTED).map((game) => (
            <li>
              <Item onClick={() => choose(game)}>
                {`${games.indexOf(game) + 1}. ${game.title}`}
                {game.refused && <span class="soft">{describeRefusal(game.refused)}</span>}
              </Item>
            </li>
          ))}
        </ul>
        {found.length > GAMES_LISTED && (
          <p class="soft">{`${found.length - GAMES_LISTED} more: type part of a name to find them.`}</p>
        )}
      </>
    );
  });
}

/** The reader's notes, less those that the games themselves carry. */
export function notesToShow(heard: string[], games: GameInFile[]): string[] {
  const carried = [
    ...new Set(games.flatMap(({ assumption, refused }) => [assumption, refused?.cause])),
  ];
  const notes = heard
    .filter((note) => !carried.some((text) => text && note.includes(text)))
    .map(plainNote);
  const more = notes.length - NOTES_SHOWN;
  return [...notes.slice(0, NOTES_SHOWN), ...(more > 0 ? [`And ${more} more.`] : [])];
}

function offerToCollect(text: FileText): void {
  const why = 'There are several games in that. Under Games you can search them and open any one.';
  confirmThen('Add them to your games?', why, 'Add them', () => collect(text));
}

/** Opens the text's one game or offers its several. Gives back a lone game that was refused. */
async function read(
  text: FileText,
  kind: EntryKind,
  open: Opener,
): Promise<GameInFile | undefined> {
  const heard: string[] = [];
  const isEnough = ({ length }: GameInFile[]): boolean => kind === 'game' && length > 1;
  const games = await readGames({ text, partial: true }, isEnough, (note) => heard.push(note));
  const notes = notesToShow(heard, games);
  const [first] = games;
  if (!first) throw new Error(notes.join('\n') || 'There is no game, chart or position in that.');
  if (isEnough(games)) offerToCollect(text);
  else if (games.length > 1) chooseAmong(games, notes, open);
  else if (first.refused) return first;
  else {
    await thenClose(() => open(first));
    if (first.assumption && first.rules !== 'pool')
      notes.unshift(`It names no rules, so it was read as ${rulesName(first.rules)}.`);
    if (notes.length) notify(notes.join('\n'), 'advice');
  }
  return undefined;
}

export async function pickBytes(megabytes = MAX_FILE_MEGABYTES): Promise<Uint8Array> {
  const file = await pickFile();
  if (file.size > megabytes * 2 ** 20)
    throw new Error(`${file.name} is too large: the page opens files of up to ${megabytes} MB.`);
  return new Uint8Array(await file.arrayBuffer());
}

export function offerImport(kind: EntryKind, open: Opener): void {
  openDialog('Open or paste', function Import() {
    const [refused, setRefused] = useState<GameInFile>();
    return (
      <>
        <Button onClick={async () => setRefused(await read(await pickBytes(), kind, open))}>
          Choose a file
        </Button>
        <Form onSubmit={async (field) => setRefused(await read(field('text'), kind, open))}>
          <TextField label="Or paste PDN, a FEN or a chart" name="text" rows={5} required />
          <Submit>Open</Submit>
        </Form>
        {refused && <Repair game={refused} open={open} />}
      </>
    );
  });
}
