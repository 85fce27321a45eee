// The File tab: opening, naming and sharing the board, and the latest games and the drafts.

import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { checkAsProblem } from '../problem/screen';
import { deleteRecord, findUnsaved, unsaved } from '../shell/saving';
import { goTo } from '../shell/screen';
import { offerImport } from '../study/importing';
import { listEntries, newEntry, type Entry, type StoredEntry } from '../study/library';
import { offerExport } from '../study/sharing';
import {
  findEntry,
  findOrMakeEntry,
  openStudy,
  renameStudy,
  type Opening,
  type Study,
} from '../study/study';
import { askTree } from '../study/tree';
import { askName, confirmThen } from '../view/dialog';
import { run } from '../view/tasks';
import { notify } from '../view/toast';
import { Button, dateAndTime, IconButton, Item } from '../view/widgets';

const SAVED_LISTED = 3;
const DRAFTS_LISTED = 5;

const games = signal<StoredEntry[]>([]);

export async function refreshGames(): Promise<void> {
  games.value = await listEntries('game');
}

/** A board that is stored once something is played on it. */
export async function blankBoard(rules?: string): Promise<Opening> {
  const tree = await askTree({ rules });
  return { tree, entry: newEntry({ title: tree.title, pdn: tree.pdn, draft: true }) };
}

/** Names a draft. Another name for a game that has one makes a copy. */
async function save(study: Study, title: string): Promise<void> {
  const { entry, tree, at } = study;
  if (entry?.draft || entry?.title === title) renameStudy(study, title);
  else await openStudy(study, async () => ({ ...(await findOrMakeEntry(study, tree, title)), at }));
  notify(`Saved as ${title}.`);
}

interface GamesProps {
  study: Study;
  onOpen: (find: () => Promise<Opening | undefined>) => unknown;
}

function GameList({
  study,
  onOpen,
  entries,
}: GamesProps & { entries: StoredEntry[] }): ComponentChildren {
  const remove = async (id: string): Promise<void> => {
    await deleteRecord('game', id);
    if (id === study.entry?.id) await openStudy(study, () => blankBoard(study.tree.rules));
    await refreshGames();
  };
  return entries.map(({ id, title, saved }) => (
    <li key={id}>
      <Item current={id === study.entry?.id} onClick={() => onOpen(() => findEntry(study, id))}>
        <strong>{title}</strong>
        <span class="soft">{findUnsaved('game', id) ? 'Not saved yet' : dateAndTime(saved)}</span>
      </Item>
      <IconButton
        icon="bin"
        label={`Delete ${title}`}
        onClick={() =>
          confirmThen(`Delete ${title}?`, 'This cannot be undone.', 'Delete', () => remove(id))
        }
      />
    </li>
  ));
}

export function FilePanel({
  study,
  onOpen,
  onSetUp,
}: GamesProps & { onSetUp: () => void }): ComponentChildren {
  const [allDrafts, setAllDrafts] = useState(false);
  const {
    entry,
    tree,
    board: { position },
  } = study;
  const { title = '', draft } = entry ?? {};
  const named = games.value.filter((game) => !game.draft);
  const drafts = games.value.filter((game) => game.draft);
  const openPdn = ({ pdn }: Entry): unknown =>
    onOpen(async () => findOrMakeEntry(study, await askTree({ pdn })));
  useLayoutEffect(() => run(refreshGames), [entry, unsaved.value.length]);
  return (
    <>
      <div class="pairs">
        <Button onClick={() => offerImport('game', openPdn)}>Open or paste</Button>
        <Button onClick={() => onOpen(() => blankBoard(tree.rules))}>New board</Button>
        <Button
          onClick={() => askName('Save this game', title, 'Save', (name) => save(study, name))}
        >
          Save
        </Button>
        <Button onClick={() => offerExport(study, title)}>Share or print</Button>
        <Button onClick={onSetUp}>Set up a position</Button>
        <Button onClick={() => checkAsProblem(study)}>Check a problem</Button>
        <Button
          onClick={() =>
            position &&
            goTo('endings', { rules: tree.rules, fen: position.fen, side: position.turn })
          }
        >
          Play it out
        </Button>
        {!draft && (
          <Button
            onClick={() =>
              askName('Rename this game', title, 'Rename', (name) => renameStudy(study, name))
            }
          >
            Rename
          </Button>
        )}
      </div>
      <div class="heading">
        <h2>Saved lately</h2>
        <Button onClick={() => goTo('games', { tab: 'games' })}>All my games</Button>
      </div>
      {named.length ? (
        <ul class="list card saved">
          <GameList study={study} onOpen={onOpen} entries={named.slice(0, SAVED_LISTED)} />
        </ul>
      ) : (
        <p class="soft">None yet.</p>
      )}
      {drafts.length > 0 && (
        <>
          <h2>Drafts</h2>
          <p class="soft">Every board is kept as you go. Save gives it a name.</p>
          <ul class="list card drafts">
            <GameList
              study={study}
              onOpen={onOpen}
              entries={allDrafts ? drafts : drafts.slice(0, DRAFTS_LISTED)}
            />
          </ul>
        </>
      )}
      {!allDrafts && drafts.length > DRAFTS_LISTED && (
        <Button onClick={() => setAllDrafts(true)}>{`Show all ${drafts.length} drafts`}</Button>
      )}
    </>
  );
}
