// A position as the `page board` verb describes it, and the words for it.

import type { Answer, Piece, Result, Side } from '../contract';

export type { Piece, Result, Route, Side } from '../contract';
export type Position = Answer<'page board'>;

/** Moves played from a position, which is the rule set's start if none is given. */
export interface Line {
  rules: string;
  fen?: string;
  moves: readonly string[];
  /** A saved game in progress that holds these moves, for when some of them missed a capture. */
  state?: string;
}

export const SIDES = [
  ['black', 'Black'],
  ['white', 'White'],
] as const;

export function sideName(side: Side): string {
  return side === 'black' ? 'Black' : 'White';
}

export function opponentOf(side: Side): Side {
  return side === 'black' ? 'white' : 'black';
}

export function extended(line: Line, ...moves: readonly string[]): Line {
  return { ...line, moves: [...line.moves, ...moves] };
}

export function squaresOf(move: string): number[] {
  return move.split(/[-x]/).map(Number);
}

/** Puts the board's own square names into a move that is written in numbers. */
export function withSquareNames(position: Position | undefined, move: string): string {
  return move.replace(/\d+/g, (square) => position?.labels[Number(square) - 1] ?? square);
}

/** A note with the board's own square names, given the copy in which `page tree` marked its squares. */
export function noteWithSquareNames(
  position: Position | undefined,
  note: string | undefined,
  marked: string | undefined,
): string | undefined {
  if (!position || !marked) return note;
  return marked.replace(
    /[\ufdd0-\ufdef]/g,
    (mark) => position.labels[mark.charCodeAt(0) - 0xfdd0] ?? mark,
  );
}

/** "12." before the first mover's move, "12…" before the reply. */
export function moveNumber(ply: number): string {
  return `${Math.floor(ply / 2) + 1}${ply % 2 ? '…' : '.'}`;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function describePiece(piece: Piece | undefined): string {
  return piece ? `${sideName(piece.side)} ${piece.king ? 'king' : 'man'}` : 'empty';
}

export function describeResult(result: Result): string {
  return result === 'draw' ? 'Drawn' : `${sideName(result)} wins`;
}

export function describeStanding({ result, drawn_by, turn }: Position): string {
  if (!result) return `${sideName(turn)} to move`;
  return describeResult(result) + (drawn_by ? ` by ${drawn_by}` : '');
}

/** What a screen reader says when a position comes up. */
export function speak(position: Position): string {
  const { last, count } = position;
  const names = (squares: number[], between: string): string =>
    squares.map((square) => withSquareNames(position, String(square))).join(between);
  const sentences = [describeStanding(position)];
  if (count?.made) sentences.unshift(`Count ${count.made}`);
  if (last) {
    const taking = last.victims.length ? `, taking ${names(last.victims, ' and ')}` : '';
    sentences.unshift(
      `${sideName(last.turn)} ${names(last.route, ' to ')}${taking}${last.crowns ? ', crowned' : ''}`,
    );
  }
  return `${sentences.join('. ')}.`;
}
