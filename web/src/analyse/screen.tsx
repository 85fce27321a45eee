// The analysis board.

import { Stage } from '../board/stage';
import { loadState, saveState } from '../shell/profile';
import { goTo, type Screen } from '../shell/screen';
import { changeSettings } from '../shell/settings';
import { EditButtons } from '../study/editing';
import { askLastMove, explainLastMove, type LastMove } from '../study/last_move';
import { listShelf, shelve, unshelve, type Entry, type Version } from '../study/library';
import { MoveList } from '../study/move_list';
import { offerExport, offerImport } from '../study/sharing';
import { Study } from '../study/study';
import { askTree, ROOT, type Tree } from '../study/tree';
import { rulesName } from '../verbs';
import { askName, confirmThen } from '../view/dialog';
import { h, type View } from '../view/dom';
import { Job, run } from '../view/loop';
import { notify } from '../view/notices';
import { Button, Choice, dateAndTime, IconButton, Message, type Options } from '../view/widgets';
import { cooking, CooksPanel, findCooks } from './cooks';
import { engineArrows, EnginePanel, startEngine, stopEngine } from './engine';
import { reviewing, ReviewPanel, startReview } from './review';
import { Setup, SetupPanel } from './setup';

type Tab = 'moves' | 'review' | 'cooks' | 'last move' | 'games';

const TABS: Options<Tab> = [
  ['moves', 'Moves'],
  ['review', 'Review'],
  ['cooks', 'Cooks'],
  ['last move', 'Last move'],
  ['games', 'Games'],
];

let tab: Tab = 'moves';
let setup: Setup | undefined;
let games: (Entry & Version)[] = [];
/** The saved game that is on the board, as it was saved. */
let opened: (Entry & Version) | undefined;
/** What `opened` took the place of. Once Undo is back there, a save must not replace `opened`. */
let displaced: Tree | undefined;
let lastMove: LastMove | undefined;
let active = false;
const counting = new Job();

const study: Study = new Study({
  canMove: () => !setup,
  onSquare: (square) => {
    setup?.paint(square);
    return setup !== undefined;
  },
  onEdited: () => {
    if (study.tree === displaced) opened = undefined;
    return saveState('session', 'analysis', { pdn: study.tree.record.pdn, at: study.at });
  },
  onShown: consider,
});

/** Starts what follows the position shown. The engine rests while a longer search has the processor. */
function consider(): void {
  const line = study.tree.lineTo(study.at);
  if (!active || setup || reviewing.running || cooking.running) stopEngine();
  else startEngine(line);
  lastMove = undefined;
  if (tab === 'last move')
    run(async () => (lastMove = await counting.start(() => askLastMove(line))));
}

async function withEngineAtRest(work: (study: Study) => Promise<void>): Promise<void> {
  stopEngine();
  await work(study).finally(consider);
}

async function load(
  args: { pdn?: string; rules?: string; fen?: string },
  at = ROOT,
  saved?: Entry & Version,
): Promise<void> {
  const tree = await askTree(args);
  opened = saved;
  displaced = study.tree;
  setup = undefined;
  tab = 'moves';
  await study.replace(tree, at);
}

async function refresh(): Promise<void> {
  games = await listShelf('game');
}

async function save(title: string): Promise<void> {
  const entry = { title, pdn: study.tree.record.pdn };
  opened = {
    ...entry,
    ...(await shelve('game', entry, title === opened?.title ? opened : undefined)),
  };
  await refresh();
  notify(`Saved as ${title}.`);
}

function SavedGame({ game }: { game: Entry & Version }): View {
  const remove = (): void =>
    confirmThen(`Delete ${game.title}?`, 'This cannot be undone.', 'Delete', () =>
      unshelve('game', game.id).then(refresh),
    );
  return (
    <li>
      <button type="button" class="item" onclick={() => load({ pdn: game.pdn }, ROOT, game)}>
        <strong>{game.title}</strong>
        <span class="soft">{dateAndTime(game.saved)}</span>
      </button>
      <IconButton icon="bin" label={`Delete ${game.title}`} onclick={remove} />
    </li>
  );
}

function beginSetup(): void {
  if (study.board.position) setup = new Setup(study.tree.record.rules, study.board.position);
  consider();
}

function GamesPanel(): View {
  const { title: ownTitle, rules } = study.tree.record;
  const { position } = study.board;
  const title = opened?.title ?? ownTitle;
  return [
    <div class="pairs">
      <Button onclick={() => offerImport(({ pdn }) => load({ pdn }))}>Open or paste</Button>
      <Button onclick={beginSetup}>Set up a position</Button>
      <Button onclick={() => askName('Save this game', title, 'Save', save)}>Save</Button>
      <Button onclick={() => offerExport(study, title)}>Share or print</Button>
      <Button onclick={() => load({ rules })}>New board</Button>
      <Button
        onclick={() =>
          position && goTo('endings', { rules, fen: position.fen, side: position.turn })
        }
      >
        Play it out
      </Button>
    </div>,
    <h2>Saved games</h2>,
    games.length ? (
      <ul class="list card">
        {games.map((game) => (
          <SavedGame key={game.id} game={game} />
        ))}
      </ul>
    ) : (
      <p class="soft">None yet.</p>
    ),
  ];
}

function LastMovePanel(): View {
  const { position } = study.board;
  if (!lastMove || !position) return null;
  return [
    <p>{explainLastMove(lastMove, position.turn)}</p>,
    lastMove.holder && !lastMove.reliable && (
      <Message tone="plain">{`Do not rely on it here: ${lastMove.exceptions.join('; ')}.`}</Message>
    ),
    <p class="soft">
      Whoever has the last move can block the other if no men are traded. It matters most with five
      a side or fewer.
    </p>,
  ];
}

function Players(): View {
  const { Black: black, White: white, Event: event } = study.tree.record.tags;
  const words = [
    black && white && `${black} (Black) against ${white} (White)`,
    event,
    `Rules: ${rulesName(study.tree.record.rules)}`,
  ].filter((text) => text && text !== '?');
  return <p class="soft">{words.join(' · ')}</p>;
}

const PANELS: Record<Tab, () => View> = {
  moves: () => [<Players />, <MoveList study={study} />, <EditButtons study={study} />],
  review: () => <ReviewPanel study={study} onStart={() => withEngineAtRest(startReview)} />,
  cooks: () => <CooksPanel study={study} onStart={() => withEngineAtRest(findCooks)} />,
  'last move': () => <LastMovePanel />,
  games: () => <GamesPanel />,
};

function showTab(chosen: Tab): void {
  tab = chosen;
  if (tab === 'last move') consider();
}

async function switchEngine(engineOn: boolean): Promise<void> {
  const saved = changeSettings({ engineOn });
  consider();
  await saved;
}

function view(): View {
  const editing = setup;
  if (editing) {
    const cancel = (): void => {
      setup = undefined;
      consider();
    };
    return (
      <Stage board={study.board} pieces={editing.pieces} tinted={[]} caption="Setting up">
        <SetupPanel
          setup={editing}
          onDone={() => load({ rules: editing.rules, fen: editing.fen })}
          onCancel={cancel}
        />
      </Stage>
    );
  }
  const columns = tab === 'last move' && lastMove?.holder ? lastMove : undefined;
  return (
    <Stage
      board={study.board}
      stepping={study.stepping}
      arrows={columns ? [] : engineArrows(study)}
      rings={columns?.counted}
      tinted={columns?.system}
    >
      <Choice tabs label="What to show" options={TABS} value={tab} onchange={showTab} />
      {tab === 'moves' && <EnginePanel study={study} onSwitch={switchEngine} />}
      <div key={tab} class="stack tab">
        {study.loaded && PANELS[tab]()}
      </div>
    </Stage>
  );
}

async function restore(): Promise<void> {
  const { pdn, at } = await loadState<{ pdn: string; at: number }>('session', 'analysis');
  await study.open(await askTree({ pdn }).catch(() => askTree({})), at);
}

async function enter(given: URLSearchParams): Promise<void> {
  active = true;
  await Promise.all([refresh(), study.loaded ? study.go(study.at) : restore()]);
  const pdn = given.get('pdn');
  if (pdn) await load({ pdn }, Math.max(ROOT, parseInt(given.get('at') ?? '') || ROOT));
  if (given.get('tab') !== 'review') return;
  tab = 'review';
  run(() => withEngineAtRest(startReview));
}

function leave(): void {
  active = false;
  for (const job of [reviewing, cooking, counting]) job.stop();
  stopEngine();
}

export const analyseScreen: Screen = { title: 'Analyse', enter, leave, refresh, view };
