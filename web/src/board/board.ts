// One board: the position shown, the move being entered and the move being animated.

import { askBoard } from '../verbs';
import { messageOf, redraw } from '../view/loop';
import { announce } from '../view/notices';
import { calmMotion } from '../shell/settings';
import type { Facing, Point } from './geometry';
import {
  describePiece,
  speak,
  spell,
  type Line,
  type Position,
  type Route,
  type Side,
} from './model';

export const HOP_MILLISECONDS = 300;

/** What a screen decides about its board. */
export interface BoardHost {
  canMove: () => boolean;
  onMove: (move: string) => unknown;
  /** Sees a move that is not legal, and returns true if it deals with it, as by a huff. */
  onRefused?: (text: string) => Promise<boolean>;
  /** Sees a tap first, and returns true to keep it. */
  onSquare?: (square: number) => boolean;
}

function startsWith(route: readonly number[], path: readonly number[]): boolean {
  return path.every((square, index) => route[index] === square);
}

function distinctMoves(routes: Route[]): Route[] {
  return routes.filter(
    (route, index) => routes.findIndex(({ move }) => move === route.move) === index,
  );
}

export class Board {
  line: Line = { rules: 'pool', moves: [] };
  position: Position | undefined;
  bottom: Side = 'white';
  /** The piece picked up, then the squares that it has been put on so far. */
  path: number[] = [];
  /** The moves that the player must choose between. */
  choices: Route[] = [];
  refusal: string | undefined;
  /** The square that has the keyboard's focus. */
  cursor = 22;
  dragged: Point | undefined;
  /** The jump of `position.last` that is in the air, from 1; 0 at rest. */
  hop = 0;
  loading = false;
  private showing = 0;
  private hopsMadeByHand = 0;

  constructor(readonly host: BoardHost) {}

  get facing(): Facing {
    return { turned: this.bottom === 'black', mirrored: this.position?.mirrored ?? false };
  }

  get open(): boolean {
    return !this.loading && this.position?.result === null && this.host.canMove();
  }

  get routes(): Route[] {
    return this.open ? (this.position?.routes ?? []) : [];
  }

  /** The routes that carry on from the path so far. */
  get candidates(): Route[] {
    return this.path.length ? this.routes.filter(({ route }) => startsWith(route, this.path)) : [];
  }

  /** Shows a position, and ends once any move that led to it has been animated. */
  async show(line: Line): Promise<Position> {
    const showing = ++this.showing;
    this.loading = true;
    const position = await askBoard(line).finally(
      () => (this.loading &&= showing !== this.showing),
    );
    if (showing !== this.showing) return position;
    const before = this.position?.fen;
    this.line = line;
    this.position = position;
    this.hop = 0;
    this.putDown();
    if (position.fen !== before) announce(speak(position));
    const firstHop = this.hopsMadeByHand + 1;
    this.hopsMadeByHand = 0;
    if (position.last && position.last.fen === before && !calmMotion())
      await this.animate(position.last, firstHop, showing);
    redraw();
    return position;
  }

  private async animate({ route }: Route, firstHop: number, showing: number): Promise<void> {
    for (let hop = firstHop; hop < route.length; hop++) {
      this.hop = hop;
      redraw();
      await new Promise((resolve) => setTimeout(resolve, HOP_MILLISECONDS));
      if (showing !== this.showing) return;
    }
    this.hop = 0;
  }

  putDown(): void {
    this.path = [];
    this.choices = [];
    this.dragged = undefined;
    this.refusal = undefined;
  }

  owns(square: number): boolean {
    return (
      this.position?.pieces.some(
        (piece) => piece.square === square && piece.side === this.position?.turn,
      ) ?? false
    );
  }

  /** A tap, a key press or, if `dropped`, the end of a drag. */
  async touch(square: number, dropped = false): Promise<void> {
    if (this.host.onSquare?.(square) || !this.open) return;
    const reached = this.path.length;
    const passing = this.candidates.filter(({ route }) => route[reached] === square);
    const ending = this.candidates.filter(
      ({ route }) => route.length > reached && route.at(-1) === square,
    );
    if (passing.some(({ route }) => route.length > reached + 1)) this.goOnFrom(square, passing);
    else if (ending.length)
      await this.finish(distinctMoves(passing.length ? passing : ending), dropped);
    else if (this.path.at(-1) === square) this.putDown();
    else if (this.owns(square) && !dropped) this.pickUp(square);
    else if (reached) await this.type(spell(this.position, [...this.path, square].join('-')));
  }

  pickUp(square: number): void {
    this.putDown();
    this.path = [square];
    const piece = this.position?.pieces.find((each) => each.square === square);
    const moves = distinctMoves(this.candidates).map(({ move }) => spell(this.position, move));
    announce(
      `${describePiece(piece)} picked up. ${moves.length ? `Moves: ${moves.join(', ')}` : 'It has no move'}.`,
    );
  }

  private goOnFrom(square: number, routes: Route[]): void {
    this.path.push(square);
    this.dragged = undefined;
    const mayStop = routes.some(({ route }) => route.length === this.path.length);
    this.choices = mayStop ? distinctMoves(routes) : [];
    announce('The capture goes on.');
  }

  private async finish(moves: Route[], dropped: boolean): Promise<void> {
    const [only] = moves;
    if (only && moves.length === 1) {
      const byHand = dropped && only.route.length === this.path.length + 1;
      await this.play(only.move, byHand ? only.route.length : this.path.length - 1);
    } else {
      this.choices = moves;
      this.dragged = undefined;
      announce(`${moves.length} captures end there. Choose the route.`);
    }
  }

  async play(move: string, hopsMadeByHand = 0): Promise<void> {
    this.hopsMadeByHand = hopsMadeByHand;
    this.loading = true;
    const showing = this.showing;
    try {
      await this.host.onMove(move);
    } finally {
      // The host may have turned the move down, and shown nothing.
      if (showing === this.showing) {
        this.loading = false;
        this.hopsMadeByHand = 0;
        this.putDown();
      }
    }
  }

  /** Plays a typed move, or shows why not. */
  async type(text: string): Promise<void> {
    const { position } = this;
    const { tried, refusal } = await askBoard(this.line, text);
    if (position !== this.position) return;
    if (this.open && tried) return this.play(tried);
    if (this.open && (await this.host.onRefused?.(text))) return;
    this.putDown();
    this.refusal = `${messageOf(refusal ?? 'it is not your turn to move')}.`;
    announce(this.refusal);
  }
}
