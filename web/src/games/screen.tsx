// The player's collection: its games and its players.

import { effect } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { plural } from '../board/model';
import type { Args } from '../contract';
import { loadPlace, savePlace } from '../shell/place';
import { deleteRecord } from '../shell/saving';
import type { Screen } from '../shell/screen';
import { collect } from '../study/collecting';
import {
  collectionChanged,
  GameItem,
  gameTitle,
  mine,
  NameField,
  PAGE_SIZE,
  Pager,
  useCollection,
  type ListedGame,
  type GameFilter,
} from '../study/collection';
import { pickBytes } from '../study/importing';
import { ask, backend, RULE_SETS } from '../verbs';
import { confirmThen, openDialog } from '../view/dialog';
import { download } from '../view/files';
import { reactive } from '../view/state';
import {
  Button,
  Choice,
  Form,
  IconButton,
  Row,
  Select,
  Submit,
  TextField,
  bind,
  type Options,
} from '../view/widgets';
import { PlayersTab } from './players';
import { describeFilter, offerSearch, usable } from './search';

interface GamesPlace {
  tab: 'games' | 'players';
  filter: GameFilter;
  page: number;
}

const MAX_FILE_MEGABYTES = 64;
const TABS: Options<GamesPlace['tab']> = [
  ['games', 'My games'],
  ['players', 'Players'],
];

const state = reactive<GamesPlace>({ tab: 'games', filter: {}, page: 1 });
let restored = false;

effect(() => {
  const place = { ...state };
  if (restored) savePlace('games', place);
});

function search(filter: GameFilter): void {
  Object.assign(state, { filter, page: 1 });
}

async function addFile(rules?: string): Promise<void> {
  await collect(await pickBytes(MAX_FILE_MEGABYTES), rules);
}

function offerAdding(): void {
  const chosen = reactive({ rules: '' });
  openDialog('Add games', () => (
    <>
      <Button look="primary" onClick={() => addFile(chosen.rules || undefined)}>
        Choose a file
      </Button>
      <Select
        label="Rules, for games that name none"
        options={[['', 'Tell from the moves'], ...RULE_SETS]}
        {...bind(chosen, 'rules')}
      />
      <Form onSubmit={(field) => collect(field('text'), chosen.rules || undefined)}>
        <TextField label="Or paste games" name="text" rows={5} required />
        <Submit>Add</Submit>
      </Form>
    </>
  ));
}

/** A game that was saved on the page has a record too, which goes with it. */
async function remove(which: Args<'games delete'>, games: ListedGame[]): Promise<void> {
  await ask('games delete', mine(which));
  for (const { saved } of games) if (saved) await deleteRecord('game', saved);
  collectionChanged();
}

function offerRemoval(what: string, action: () => Promise<void>): void {
  confirmThen(`Delete ${what}?`, 'This cannot be undone.', 'Delete', action);
}

function Tools({ filter, total }: { filter: GameFilter; total: number }): ComponentChildren {
  const all = !Object.keys(filter).length;
  const these = total === 1 ? 'this game' : `${all ? 'all' : 'these'} ${total} games`;
  const removeThese = async (): Promise<void> =>
    remove({ ...filter, all: true }, await ask('games find', mine(filter)));
  const save = async (): Promise<void> =>
    download('games.pdn', new Blob([await backend.askText('games export', mine(filter))]));
  return (
    <Row>
      <Button onClick={save}>{`Export ${these}`}</Button>
      <Button onClick={() => offerRemoval(these, removeThese)}>{`Delete ${these}`}</Button>
    </Row>
  );
}

function Welcome(): ComponentChildren {
  return (
    <>
      <h2>Your games</h2>
      <p>
        Add a file of games, such as a tournament's. You can then search them, see what each player
        opens with, and prepare cooks for him. The games that you play or save come here too.
      </p>
      <Button look="primary" onClick={() => addFile()}>
        Add games from a file
      </Button>
      <Button onClick={offerAdding}>Paste games, or name their rules</Button>
    </>
  );
}

function GamesTab({ games, fresh }: { games: ListedGame[]; fresh: boolean }): ComponentChildren {
  const filter = usable(state.filter);
  const total = games[0]?.total ?? 0;
  return (
    <>
      <div class="row tight">
        <NameField
          label="Player's name"
          value={state.filter.player}
          onChange={(player) => search({ ...state.filter, player })}
        />
        <Button icon="analyse" onClick={() => offerSearch(filter, search)}>
          Search
        </Button>
      </div>
      <div class="badges">
        {describeFilter(filter).map(([part, words]) => (
          <Button
            icon="close"
            label={`Remove: ${words}`}
            onClick={() => search({ ...filter, [part]: undefined })}
          >
            {words}
          </Button>
        ))}
      </div>
      <div class="heading">
        <h2 aria-live="polite">{total ? plural(total, 'game') : 'No game was found'}</h2>
        <Button onClick={offerAdding}>Add games</Button>
      </div>
      <ul class="list card games-found">
        {games.map((game) => (
          <li key={game.id}>
            <GameItem game={game} />
            <IconButton
              icon="bin"
              label={`Delete ${gameTitle(game)}`}
              onClick={() =>
                offerRemoval(gameTitle(game), () => remove({ id: [String(game.id)] }, [game]))
              }
            />
          </li>
        ))}
      </ul>
      <Pager page={state.page} total={total} onChange={(page) => (state.page = page)} />
      {fresh && total > 0 && <Tools filter={filter} total={total} />}
    </>
  );
}

function GamesScreen(): ComponentChildren {
  const args = mine({ ...usable(state.filter), page: state.page, limit: PAGE_SIZE });
  const { answer, fresh } = useCollection(args, async (signal) => {
    const games = await ask('games find', args, { signal });
    // The last page goes with its last game.
    if (!games.length && args.page > 1) state.page = 1;
    const any = games.length ? games : await ask('games find', mine({ limit: 1 }), { signal });
    return { games, isEmpty: !any.length };
  });
  if (!answer && !fresh) return <p class="sheet">Opening your games…</p>;
  return (
    <div class="sheet stack collection">
      {answer?.isEmpty ? (
        <Welcome />
      ) : (
        <>
          <Choice tabs label="What to list" options={TABS} {...bind(state, 'tab')} />
          {state.tab === 'players' ? (
            <PlayersTab />
          ) : (
            <GamesTab games={answer?.games ?? []} fresh={fresh} />
          )}
        </>
      )}
    </div>
  );
}

/** `given` holds a tab, or the parts of a search. */
function enter(given: URLSearchParams): void {
  if (!restored) Object.assign(state, loadPlace<GamesPlace>('games'));
  restored = true;
  if (![...given].length) return;
  const parts = ['rules', 'player', 'side', 'fen'].map((name) => [name, given.get(name)]);
  state.tab = given.get('tab') === 'players' ? 'players' : 'games';
  search(usable(Object.fromEntries(parts) as GameFilter));
}

export const gamesScreen: Screen = {
  title: 'Games',
  enter,
  refresh: collectionChanged,
  View: GamesScreen,
};
