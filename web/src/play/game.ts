// The game on the Play screen. Each event is applied to the stored game, stored, and then shown.

import { Failure } from '../backend/types';
import { newId } from '../backend';
import { createBoard, setPlayerSide, showLine } from '../board/board';
import { opponentOf, sideName, withSquareNames, type Line, type Side } from '../board/model';
import type { Args, GameLink, PlayView } from '../contract';
import { loadPlace, savePlace } from '../shell/place';
import { loadState, profile, saveState } from '../shell/profile';
import { calmMotion, settings } from '../shell/settings';
import { askJudgement, askLast, askPosition, limits, lineArguments } from '../verbs';
import { reactive } from '../view/state';
import { messageOf, pause, run, Task } from '../view/tasks';
import { announce, notify } from '../view/toast';
import {
  applied,
  listGames,
  loadGame,
  removeGame,
  secondsNow,
  sideOf,
  storeGame,
  type Game,
} from './saved';
import { upgradeOldGames } from './upgrade';

export interface Setup {
  against: 'engine' | 'friend' | 'person';
  rules: string;
  /** The player's side against the engine or a friend. */
  side: Side;
  level: number;
  style: NonNullable<Args<'choose'>['style']>;
  /** Men that the engine gives; below zero, men that the player gives. */
  odds: number;
  games: number;
  timed: boolean;
  huff: boolean;
}

const DEFAULT_SETUP: Setup = {
  against: 'engine',
  rules: 'pool',
  side: 'black',
  level: 3,
  style: 'plain',
  odds: 0,
  games: 1,
  timed: false,
  huff: false,
};

/** An instant reply is easy to miss. */
const LEAST_THOUGHT_MILLISECONDS = 500;
const RETRY_MILLISECONDS = 2000;
const TICK_MILLISECONDS = 500;

export const play = reactive({
  setup: DEFAULT_SETUP,
  /** The moves that the new game starts after. */
  opening: [] as string[],
  /** With none, the screen offers a new one. */
  game: undefined as Game | undefined,
  /** The player's other games in progress. */
  others: [] as Game[],
  hint: undefined as string | undefined,
  /** Why the engine's move or the clock's call has not come. It is being tried again. */
  trouble: undefined as string | undefined,
  /** Why the link that was just opened changed nothing. */
  linkNote: undefined as { text: string; link: GameLink } | undefined,
  now: secondsNow(),
  onScreen: false,
});

export const thinking = new Task();
let timer: ReturnType<typeof setTimeout> | undefined;
let queue: Promise<unknown> = Promise.resolve();

export const board = createBoard({
  canMove: () => {
    const { game, setup } = play;
    // Against the engine, a first move on the board starts the game.
    if (!game) return setup.against === 'engine' && board.position?.turn === setup.side;
    return !game.view.result && !game.view.offenders.length && isPersonsTurn(game);
  },
  onMove: (move) => (play.game ? act('move', { what: move }) : start(undefined, move)),
  onRefused: tryMissingCapture,
});

export function isPersonsTurn(game: Game): boolean {
  return game.me === undefined || sideOf(game, game.me) === game.view.turn;
}

export function secondsUsed({ used, running_since }: NonNullable<PlayView['clock']>): number {
  return used + (running_since === null ? 0 : Math.max(0, play.now - running_since));
}

export function lineOf({ rules, fen, moves, huff, state }: PlayView): Line {
  return { rules, fen, moves: moves.map(({ move }) => move), ...(huff && { state }) };
}

/** Does one thing to the games at a time, so that each starts from what the last one left. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const done = queue.then(work);
  queue = done.catch(() => undefined);
  return done;
}

function halt(): void {
  thinking.stop();
  clearTimeout(timer);
}

export async function show(game: Game | undefined): Promise<void> {
  const before = play.game;
  halt();
  savePlace('play', { id: game?.id ?? '' });
  play.game = game;
  play.hint = play.trouble = play.linkNote = undefined;
  play.now = secondsNow();
  if (!game) return preview({});
  const { view } = game;
  if (play.onScreen && (before?.id !== game.id || before.view.game !== view.game))
    setPlayerSide(sideOf(game, game.me ?? 0));
  await showLine(board, lineOf(view));
  run(carryOn);
  if (view.offenders.length)
    announce(
      `${sideName(opponentOf(view.turn))} missed a capture. Huff, compel it, or let it stand.`,
    );
  if (view.result && before?.view.revision !== view.revision) announce(view.outcome);
}

/** Shows the game as it is stored, if another tab has changed it. */
async function catchUp(): Promise<void> {
  const shown = play.game;
  const stored = shown && (await loadGame(shown.id));
  if (stored?.saved !== shown?.saved) await show(stored);
}

/** Stores what `edit` makes of the stored game, and shows it. */
export function change({ id }: Game, edit: (stored: Game) => Game | Promise<Game>): Promise<void> {
  return inTurn(async () => {
    try {
      for (let stored; (stored = await loadGame(id));) {
        if (play.game?.id === id && stored.saved !== play.game.saved)
          notify('This game has gone on in another tab.');
        const changed = await storeGame(await edit(stored));
        if (changed && play.game?.id === id) await show(changed);
        if (changed) return;
      }
      await catchUp();
    } catch (error) {
      // The change may have been stored, though its answer was lost.
      await catchUp().catch(() => undefined);
      throw error;
    }
  });
}

/** The event is meant for the game as the player saw it, so it does nothing if that has changed. */
export async function act(
  event: NonNullable<Args<'page play'>['event']>,
  details: Args<'page play'> = {},
  game = play.game,
): Promise<void> {
  const meant = { event, revision: game?.view.revision, now: secondsNow(), ...details };
  if (game) await change(game, (stored) => applied(stored, meant));
}

async function tryMissingCapture(what: string): Promise<boolean> {
  const { game } = play;
  if (!game?.view.huff || game.view.compelled) return false;
  try {
    await act('move', { what, notation: settings.notation || undefined });
    return true;
  } catch (error) {
    if (error instanceof Failure && error.kind === 'input') return false;
    throw error;
  }
}

async function askEngine({ view, engine }: Game, signal: AbortSignal): Promise<string | undefined> {
  const [{ move }] = await Promise.all([
    askLast('choose', { ...lineArguments(lineOf(view)), ...limits(1), ...engine }, { signal }),
    pause(calmMotion() ? 0 : LEAST_THOUGHT_MILLISECONDS, signal),
  ]);
  return move ?? undefined;
}

/** Does what needs no tap: the engine's move, and the clock. */
async function carryOn(): Promise<void> {
  const { game } = play;
  if (!game || !play.onScreen) return;
  halt();
  const { view } = game;
  let stopped: AbortSignal | undefined;
  try {
    if (game.engine && !view.result && !isPersonsTurn(game))
      await act(
        'move',
        { what: await thinking.start((signal) => askEngine(game, (stopped = signal))) },
        game,
      );
    else if (view.clock?.running_since) await tick(game, view.clock);
  } catch (error) {
    if (stopped?.aborted || play.game !== game) return;
    play.trouble = messageOf(error);
    timer = setTimeout(() => run(carryOn), RETRY_MILLISECONDS);
  }
}

async function tick(game: Game, clock: NonNullable<PlayView['clock']>): Promise<void> {
  const wasCalled = secondsUsed(clock) >= clock.call_at;
  play.now = secondsNow();
  if (!wasCalled && secondsUsed(clock) >= clock.call_at) announce('Time!');
  if (secondsUsed(clock) >= clock.lose_at) await act('clock', {}, game);
  else timer = setTimeout(() => void carryOn(), TICK_MILLISECONDS);
}

/** The openings are rated for Pool with every man, and only one game can start from one. */
export function takesOpening(): boolean {
  const { against, rules, odds, games } = play.setup;
  const single = against === 'engine' ? !odds : against === 'person' && games === 1;
  return single && (rules === 'pool' || rules === 'pool-unified');
}

/** Offers a new game from the end of these moves. */
export async function offerOpening(moves: string[]): Promise<void> {
  await turnTo();
  await preview({ against: 'engine', rules: 'pool', odds: 0 }, moves);
}

/** Shows the start that the chosen rules, odds and opening give. */
export async function preview(changes: Partial<Setup>, opening?: string[]): Promise<void> {
  const { against, rules, odds, side } = (play.setup = { ...play.setup, ...changes });
  play.opening = opening ?? (changes.rules || !takesOpening() ? [] : play.opening);
  const giver = odds > 0 ? opponentOf(side) : side;
  const fen =
    against === 'engine' && odds
      ? await askPosition('odds', { rules, giver, men: Math.abs(odds) })
      : undefined;
  const { turn } = await showLine(board, { rules, fen, moves: play.opening });
  if (play.onScreen) setPlayerSide(against === 'person' ? turn : side);
}

/** `people` are the two who share the phone, the first mover first. */
export function start(people?: [string, string], firstMove?: string): Promise<void> {
  return inTurn(async () => {
    if (play.game) return;
    if (!firstMove) await preview({});
    const { setup } = play;
    const { side, level, style, games, huff, timed } = setup;
    const names: Game['names'] = [profile.name, `Spearhit level ${level}`];
    const first = (board.position?.turn === side) === (play.opening.length % 2 === 0);
    const players = people
      ? { names: people }
      : ({
          names: first ? names : ([names[1], names[0]] as Game['names']),
          me: first ? 0 : 1,
          engine: { level, style },
        } as const);
    const game = await applied(
      { id: newId(), saved: 0, state: '', ...players },
      {
        ...lineArguments({
          ...board.line,
          moves: [...play.opening, ...(firstMove ? [firstMove] : [])],
        }),
        ...(people && { games, huff, timed }),
      },
    );
    play.opening = [];
    await saveState('session', 'play', { setup });
    await show(await storeGame(game));
  });
}

export async function findOthers(): Promise<void> {
  play.others = (await listGames()).filter(({ id }) => id !== play.game?.id);
}

/** Turns to another of the player's games or, with none, to the offer of a new one. */
export function turnTo(id?: string): Promise<void> {
  return inTurn(async () => {
    await show(id ? await loadGame(id) : undefined);
    await findOthers();
  });
}

/** Drops the game on the screen, unless another tab has played on in it. */
export async function discard(game: Game): Promise<void> {
  const { id, view } = game;
  const stale = await inTurn(async () => {
    const stored = await loadGame(id);
    const playedOn =
      stored && stored.view.revision !== view.revision && (view.result || isPersonsTurn(game));
    if (!playedOn) await removeGame(id);
    return playedOn;
  });
  await turnTo(stale ? id : undefined);
}

export async function giveHint(): Promise<void> {
  const { best } = await thinking.start((signal) => askJudgement(board.line, signal));
  play.hint = best;
  announce(`Hint: ${withSquareNames(board.position, best)}.`);
}

export async function enter(): Promise<void> {
  play.onScreen = true;
  await inTurn(async () => {
    await upgradeOldGames();
    const { setup } = await loadState<{ setup: Setup }>('session', 'play');
    play.setup = { ...DEFAULT_SETUP, ...setup };
    const games = await listGames();
    const place = loadPlace<{ id: string }>('play').id;
    // Forgetting the last one turns the board to the player's side again.
    play.game = undefined;
    const game = games.find(({ id }) => id === place) ?? (place === '' ? undefined : games[0]);
    play.others = games.filter((other) => other !== game);
    await show(game);
  });
}

export function leave(): void {
  play.onScreen = false;
  halt();
}

export function refresh(): Promise<void> {
  return inTurn(async () => {
    await catchUp();
    await findOthers();
  });
}
