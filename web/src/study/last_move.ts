// Who has the last move, by the book's count of the columns.

import { plural, sideName, type Line, type Side } from '../board/model';
import { askOne, lineArguments } from '../verbs';

export interface LastMove {
  holder: Side | null;
  reliable: boolean;
  /** The squares of the mover's columns, and those of them that hold a piece. */
  system: number[];
  counted: number[];
  exceptions: string[];
}

export function askLastMove(line: Line): Promise<LastMove> {
  return askOne('last-move', lineArguments(line));
}

export function explainLastMove({ holder, counted }: LastMove, turn: Side): string {
  if (!holder) return 'The count needs the same number of pieces on each side.';
  const parity = counted.length % 2 ? 'odd' : 'even';
  const columns = `The four tinted columns, which start in ${sideName(turn)}'s back row, hold ${plural(counted.length, 'piece')}.`;
  return `${columns} That is ${parity} with ${sideName(turn)} to move, so ${sideName(holder)} has the last move.`;
}
