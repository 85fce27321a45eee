// One board: the position shown, the move being entered and the move being animated.

import { calmMotion, changeSettings, settings } from '../shell/settings';
import { askBoard } from '../verbs';
import { reactive } from '../view/state';
import { messageOf, run } from '../view/tasks';
import { announce } from '../view/toast';
import type { Facing, Point } from './geometry';
import {
  describePiece,
  opponentOf,
  speak,
  withSquareNames,
  type Line,
  type Position,
  type Route,
  type Side,
} from './model';
import { soundMove } from './sound';

export const HOP_MILLISECONDS = 300;

/** What a screen decides about its board. */
export interface BoardHost {
  canMove: () => boolean;
  onMove: (move: string) => unknown;
  /** Sees a move that is not legal, and returns true if it deals with it, as by a huff. */
  onRefused?: (text: string) => Promise<boolean>;
  /** Sees a tap first, and returns true to keep it. */
  onSquare?: (square: number) => boolean;
  /** These stand in for the study page's own, on a board in another page. */
  askBoard?: typeof askBoard;
  announce?: typeof announce;
}

function startsWith(route: readonly number[], path: readonly number[]): boolean {
  return path.every((square, index) => route[index] === square);
}

function distinctMoves(routes: Route[]): Route[] {
  return routes.filter(
    (route, index) => routes.findIndex(({ move }) => move === route.move) === index,
  );
}

export interface Board {
  readonly host: BoardHost;
  line: Line;
  position: Position | undefined;
  /** The side at the bottom for one exercise; otherwise it is the player's. */
  bottom: Side | undefined;
  /** The piece picked up, then the squares that it has been put on so far. */
  path: number[];
  /** The moves that the player must choose between. */
  choices: Route[];
  refusal: string | undefined;
  /** The square that has the keyboard's focus. */
  cursor: number;
  dragged: Point | undefined;
  /** The jump of `position.last` that is in the air, from 1; 0 at rest. */
  hop: number;
  hopsMadeByHand: number;
  loading: boolean;
  /** Counts the positions asked for, so that a late answer is known for one. */
  showing: number;
}

/** With no host, the board is only for looking at. */
export function createBoard(
  host: BoardHost = { canMove: () => false, onMove: () => undefined },
): Board {
  return reactive<Board>({
    host,
    line: { rules: 'pool', moves: [] },
    position: undefined,
    bottom: undefined,
    path: [],
    choices: [],
    refusal: undefined,
    cursor: 22,
    dragged: undefined,
    hop: 0,
    hopsMadeByHand: 0,
    loading: false,
    showing: 0,
  });
}

function say(board: Board, text: string): void {
  (board.host.announce ?? announce)(text);
}

export function bottomOf(board: Board): Side {
  return board.bottom ?? settings.bottom;
}

/** Puts a side at the bottom on every screen. */
export function setPlayerSide(bottom: Side): void {
  if (bottom !== settings.bottom) run(() => changeSettings({ bottom }));
}

export function flip(board: Board): void {
  if (board.bottom) board.bottom = opponentOf(board.bottom);
  else setPlayerSide(opponentOf(settings.bottom));
}

export function facingOf(board: Board): Facing {
  return { turned: bottomOf(board) === 'black', mirrored: board.position?.mirrored ?? false };
}

export function acceptsMoves(board: Board): boolean {
  return !board.loading && board.position?.result === null && board.host.canMove();
}

function legalRoutes(board: Board): Route[] {
  return acceptsMoves(board) ? (board.position?.routes ?? []) : [];
}

/** The routes that carry on from the path so far. */
export function candidateRoutes(board: Board): Route[] {
  return board.path.length
    ? legalRoutes(board).filter(({ route }) => startsWith(route, board.path))
    : [];
}

/** Shows a position, and ends once any move that led to it has been animated. */
export async function showLine(board: Board, line: Line): Promise<Position> {
  const showing = ++board.showing;
  board.loading = true;
  const position = await (board.host.askBoard ?? askBoard)(line).finally(
    () => (board.loading &&= showing !== board.showing),
  );
  if (showing !== board.showing) return position;
  const before = board.position?.fen;
  board.line = line;
  board.position = position;
  board.hop = 0;
  putDown(board);
  if (position.fen !== before) say(board, speak(position));
  const firstHop = board.hopsMadeByHand + 1;
  board.hopsMadeByHand = 0;
  if (position.last && position.last.fen === before) {
    soundMove(position.last);
    if (!calmMotion()) await animate(board, position.last, firstHop, showing);
  }
  return position;
}

async function animate(
  board: Board,
  { route }: Route,
  firstHop: number,
  showing: number,
): Promise<void> {
  for (let hop = firstHop; hop < route.length; hop++) {
    board.hop = hop;
    await new Promise((resolve) => setTimeout(resolve, HOP_MILLISECONDS));
    if (showing !== board.showing) return;
  }
  board.hop = 0;
}

export function putDown(board: Board): void {
  board.path = [];
  board.choices = [];
  board.dragged = undefined;
  board.refusal = undefined;
}

export function holdsOwnPiece(board: Board, square: number): boolean {
  return (
    board.position?.pieces.some(
      (piece) => piece.square === square && piece.side === board.position?.turn,
    ) ?? false
  );
}

/** A tap, a key press or, if `dropped`, the end of a drag. */
export async function selectSquare(board: Board, square: number, dropped = false): Promise<void> {
  if (board.host.onSquare?.(square) || !acceptsMoves(board)) return;
  const reached = board.path.length;
  const passing = candidateRoutes(board).filter(({ route }) => route[reached] === square);
  const ending = candidateRoutes(board).filter(
    ({ route }) => route.length > reached && route.at(-1) === square,
  );
  if (passing.some(({ route }) => route.length > reached + 1))
    continueCapture(board, square, passing);
  else if (ending.length)
    await finishMove(board, distinctMoves(passing.length ? passing : ending), dropped);
  else if (board.path.at(-1) === square) putDown(board);
  else if (holdsOwnPiece(board, square) && !dropped) pickUp(board, square);
  else if (reached)
    await typeMove(board, withSquareNames(board.position, [...board.path, square].join('-')));
}

export function pickUp(board: Board, square: number): void {
  putDown(board);
  board.path = [square];
  const piece = board.position?.pieces.find((each) => each.square === square);
  const moves = distinctMoves(candidateRoutes(board)).map(({ move }) =>
    withSquareNames(board.position, move),
  );
  say(
    board,
    `${describePiece(piece)} picked up. ${moves.length ? `Moves: ${moves.join(', ')}` : 'It has no move'}.`,
  );
}

function continueCapture(board: Board, square: number, routes: Route[]): void {
  board.path = [...board.path, square];
  board.dragged = undefined;
  const mayStop = routes.some(({ route }) => route.length === board.path.length);
  board.choices = mayStop ? distinctMoves(routes) : [];
  say(board, 'The capture goes on.');
}

async function finishMove(board: Board, moves: Route[], dropped: boolean): Promise<void> {
  const [only] = moves;
  if (only && moves.length === 1) {
    const byHand = dropped && only.route.length === board.path.length + 1;
    await playMove(board, only.move, byHand ? only.route.length : board.path.length - 1);
  } else {
    board.choices = moves;
    board.dragged = undefined;
    say(board, `${moves.length} captures end there. Choose the route.`);
  }
}

export async function playMove(board: Board, move: string, hopsMadeByHand = 0): Promise<void> {
  board.hopsMadeByHand = hopsMadeByHand;
  board.loading = true;
  const showing = board.showing;
  try {
    await board.host.onMove(move);
  } finally {
    // The host may have turned the move down, and shown nothing.
    if (showing === board.showing) {
      board.loading = false;
      board.hopsMadeByHand = 0;
      putDown(board);
    }
  }
}

/** Plays a typed move, or shows why not. */
export async function typeMove(board: Board, text: string): Promise<void> {
  const { position } = board;
  const { tried, refusal } = await (board.host.askBoard ?? askBoard)(board.line, text);
  if (position !== board.position) return;
  if (acceptsMoves(board) && tried) return playMove(board, tried);
  if (acceptsMoves(board) && (await board.host.onRefused?.(text))) return;
  putDown(board);
  board.refusal = `${messageOf(refusal ?? 'it is not your turn to move')}.`;
  say(board, board.refusal);
}
