// The analysis board.

import { effect } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { Failure } from '../backend/types';
import { setPlayerSide } from '../board/board';
import { BoardLayout } from '../board/layout';
import { SIDES } from '../board/model';
import { RepertoireButton } from '../book/repertoire';
import { loadPlace, savePlace } from '../shell/place';
import { loadState, profile } from '../shell/profile';
import { deleteRecord } from '../shell/saving';
import type { Screen } from '../shell/screen';
import { collectionChanged, mine } from '../study/collection';
import { EditButtons } from '../study/editing';
import { engineArrows, EnginePanel, startEngine, stopEngine } from '../study/engine';
import { askLastMove, explainLastMove, type ColumnCount } from '../study/last_move';
import { saveEntry } from '../study/library';
import { MoveList } from '../study/move_list';
import {
  catchUp,
  createStudy,
  findDraftOf,
  findEntry,
  findOrMakeEntry,
  goToNode,
  isLoaded,
  openStudy,
  steppingOf,
  Study,
  type Edit,
  type Opening,
} from '../study/study';
import { askTree, lineTo, ROOT } from '../study/tree';
import { askLast, rulesName } from '../verbs';
import { reactive } from '../view/state';
import { run, Task } from '../view/tasks';
import { Choice, Message, type Options } from '../view/widgets';
import { cooking, CooksPanel, findCooks } from './cooks';
import { explored, ExplorerPanel } from './explorer';
import { blankBoard, FilePanel, refreshGames } from './file';
import { closeMoment, momentView, reviewing, ReviewPanel, startReview } from './review';
import { createSetup, fenOf, SetupView, togglePiece, type PositionSetup } from './setup';

type Tab = 'moves' | 'explore' | 'review' | 'cooks' | 'last move' | 'file';

const TABS: Options<Tab> = [
  ['moves', 'Moves'],
  ['explore', 'Explore'],
  ['review', 'Review'],
  ['cooks', 'Cooks'],
  ['last move', 'Last move'],
  ['file', 'File'],
];

interface AnalyseState {
  tab: Tab;
  setup: PositionSetup | undefined;
  lastMove: ColumnCount | undefined;
  active: boolean;
  /** The collection's game that was opened last, and the entry that it has on the board. */
  collected: { id: number; entry: string } | undefined;
}

const state = reactive<AnalyseState>({
  tab: 'moves',
  setup: undefined,
  lastMove: undefined,
  active: false,
  collected: undefined,
});
const counting = new Task();

const study: Study = createStudy({
  kind: 'game',
  canMove: () => !state.setup,
  onSquare: (square) => {
    if (state.setup) togglePiece(state.setup, square);
    return state.setup !== undefined;
  },
  onShown: followPosition,
});

/** Starts what follows the position shown. The engine rests while a longer search has the processor. */
function followPosition(): void {
  const line = lineTo(study.tree, study.at);
  if (!state.active || state.setup || reviewing.running || cooking.running) stopEngine();
  else startEngine(line);
  state.lastMove = undefined;
  if (state.tab === 'last move')
    run(async () => (state.lastMove = await counting.start(() => askLastMove(line))));
}

async function withEngineAtRest(work: (study: Study) => Promise<void>): Promise<void> {
  stopEngine();
  await work(study).finally(followPosition);
}

interface AnalysePlace {
  id: string;
  collected: number;
  rules: string;
  at: number;
  lineEnd: number;
  tab: Tab;
  setup: PositionSetup;
}

effect(() => {
  const { entry, tree, at, lineEnd } = study;
  if (entry)
    savePlace('analyse', {
      id: entry.id,
      collected: state.collected?.entry === entry.id ? state.collected.id : undefined,
      rules: tree.rules,
      at,
      lineEnd,
      tab: state.tab,
      setup: state.setup,
    });
});

/** Opens a game with the player's side at the bottom, if it names him. */
async function openGame(find: () => Promise<Opening | undefined>): Promise<void> {
  await openStudy(study, find);
  const sides = SIDES.filter(([, name]) => study.tree.tags[name] === profile.name);
  if (sides[0] && sides.length === 1) setPlayerSide(sides[0][0]);
  state.tab = 'moves';
  if (state.setup) endSetup();
}

function openAsDraft(args: Edit, at?: number): Promise<void> {
  return openGame(async () => ({ ...(await findOrMakeEntry(study, await askTree(args))), at }));
}

/** A game of the collection's gets a draft only once it is changed, and then opens as that. */
async function findCollected(id: number, ply = 0): Promise<Opening | undefined> {
  const { pdn, saved } = await askLast('games show', mine({ id }));
  const game = await askTree({ pdn });
  const { tree, entry } =
    (await (saved ? findEntry(study, saved) : findDraftOf(study, game))) ??
    (await findOrMakeEntry(study, game));
  state.collected = entry && { id, entry: entry.id };
  return { tree, entry, at: ply };
}

async function explore(rules: string): Promise<void> {
  await openGame(() => blankBoard(rules));
  state.tab = 'explore';
}

function endSetup(): void {
  state.setup = undefined;
  followPosition();
}

function beginSetup(): void {
  if (study.board.position) state.setup = createSetup(study.tree.rules, study.board.position);
  followPosition();
}

function LastMovePanel(): ComponentChildren {
  const { position } = study.board;
  if (!state.lastMove || !position) return null;
  return (
    <>
      <p>{explainLastMove(state.lastMove, position.turn)}</p>
      {state.lastMove.holder && !state.lastMove.reliable && (
        <Message tone="plain">{`Do not rely on it here: ${state.lastMove.exceptions.join('; ')}.`}</Message>
      )}
      <p class="soft">
        Whoever has the last move can block the other if no men are traded. It matters most with
        five a side or fewer.
      </p>
    </>
  );
}

function Players(): ComponentChildren {
  const { Black: black, White: white, Event: event } = study.tree.tags;
  const words = [
    black && white && `${black} (Black) against ${white} (White)`,
    event,
    `Rules: ${rulesName(study.tree.rules)}`,
  ].filter((text) => text && text !== '?');
  return <p class="soft">{words.join(' · ')}</p>;
}

const PANELS: Record<Tab, () => ComponentChildren> = {
  moves: () => (
    <>
      <MoveList study={study} />
      <EditButtons study={study} />
      <RepertoireButton study={study} />
      <Players />
    </>
  ),
  explore: () => <ExplorerPanel study={study} onRules={explore} />,
  review: () => <ReviewPanel study={study} onStart={() => withEngineAtRest(startReview)} />,
  cooks: () => <CooksPanel study={study} onStart={() => withEngineAtRest(findCooks)} />,
  'last move': () => <LastMovePanel />,
  file: () => <FilePanel study={study} onOpen={openGame} onSetUp={beginSetup} />,
};

function showTab(chosen: Tab): void {
  state.tab = chosen;
  if (state.tab === 'last move') followPosition();
}

function AnalyseScreen(): ComponentChildren {
  const editing = state.setup;
  if (editing) {
    return (
      <SetupView
        board={study.board}
        setup={editing}
        onDone={() => openAsDraft({ rules: editing.rules, fen: fenOf(editing) })}
        onCancel={endSetup}
      />
    );
  }
  const moment = state.tab === 'review' && momentView(study);
  if (moment) return moment;
  const columns = state.tab === 'last move' && state.lastMove?.holder ? state.lastMove : undefined;
  return (
    <BoardLayout
      board={study.board}
      stepping={steppingOf(study)}
      topic={state.tab === 'explore' ? study.board.position?.fen : state.tab}
      arrows={columns || state.tab === 'review' ? [] : engineArrows(study)}
      rings={columns?.counted}
      tinted={columns?.system}
    >
      <Choice tabs label="What to show" options={TABS} value={state.tab} onChange={showTab} />
      {state.tab === 'moves' && <EnginePanel study={study} />}
      <div key={state.tab} class="stack tab">
        {isLoaded(study) && PANELS[state.tab]()}
      </div>
    </BoardLayout>
  );
}

/** Release 1 kept one board, in a record of its own. It becomes a draft. */
async function adoptOldBoard(): Promise<Opening | undefined> {
  const { pdn, at } = await loadState<{ pdn: string; at: number }>('session', 'analysis');
  const tree = pdn && (await askTree({ pdn }).catch(ignoreBadInput));
  if (!tree) return undefined;
  const { entry, isNew } = await findOrMakeEntry(study, tree);
  if (entry && isNew) await saveEntry('game', entry, entry);
  await deleteRecord('session', 'analysis');
  return { ...(await findOrMakeEntry(study, tree)), at };
}

async function restore(): Promise<void> {
  const { id, collected, rules, at, lineEnd, tab, setup } = loadPlace<AnalysePlace>('analyse');
  state.tab = tab && tab in PANELS ? tab : 'moves';
  state.setup = setup && reactive(setup);
  const old = await adoptOldBoard();
  await openStudy(study, async () => {
    // A record that cannot be read must not shut the player out of the screen.
    const stored = await findEntry(study, id ?? old?.entry?.id).catch(ignoreBadInput);
    const found = stored ?? (collected && (await findCollected(collected).catch(ignoreBadInput)));
    return found ? { ...found, at: at ?? old?.at, lineEnd } : blankBoard(rules);
  });
}

function ignoreBadInput(error: unknown): undefined {
  if (!(error instanceof Failure && error.kind === 'input')) throw error;
}

function refresh(): Promise<unknown> {
  collectionChanged();
  return Promise.all([refreshGames(), catchUp(study)]);
}

async function enter(given: URLSearchParams): Promise<void> {
  state.active = true;
  await (isLoaded(study) ? Promise.all([goToNode(study, study.at), catchUp(study)]) : restore());
  const [pdn, game] = [given.get('pdn'), given.get('game')];
  const [collected, rules] = [Number(given.get('collected')), given.get('explore')];
  if (rules) Object.assign(explored, { player: given.get('player') ?? undefined, side: undefined });
  if (rules) await explore(rules);
  else if (collected) await openGame(() => findCollected(collected, Number(given.get('ply'))));
  else if (game) await openGame(() => findEntry(study, game));
  else if (pdn) await openAsDraft({ pdn }, parseInt(given.get('at') ?? '') || ROOT);
  if (given.get('tab') !== 'review') return;
  state.tab = 'review';
  run(() => withEngineAtRest(startReview));
}

function leave(): void {
  state.active = false;
  closeMoment();
  for (const job of [reviewing, cooking, counting]) job.stop();
  stopEngine();
}

export const analyseScreen: Screen = {
  title: 'Analyse',
  enter,
  leave,
  refresh,
  View: AnalyseScreen,
};
