// A problem: the reader plays the side to move. The solution in the PDN judges him and defends, or
// the engine does if there is none.

import { showLine } from '../board/board';
import { extended, plural, sideName, type Line, type Position } from '../board/model';
import { calmMotion } from '../shell/settings';
import { goToNode } from '../study/study';
import { childrenOf, childWith, nodeAt, notesOf } from '../study/tree';
import { pause } from '../view/tasks';
import { askEngine } from './engine';
import { describeBoard } from './rules';
import { carryOut, hasMoves, named, tell, type Viewer } from './viewer';

const REPLY_MILLISECONDS = 500;
/** A draw has no last move, so it counts as held after this many. */
const MOVES_TO_HOLD = 5;

function beforeReply(signal: AbortSignal): Promise<void> {
  return pause(calmMotion() ? 0 : REPLY_MILLISECONDS, signal);
}

function tellReply(viewer: Viewer, mover: Position, reply: string): void {
  tell(viewer, `Right. ${sideName(mover.turn)} answers ${named(viewer, reply)}.`, 'good');
}

function solved(viewer: Viewer, how = ''): void {
  viewer.solving = false;
  tell(viewer, `Solved. ${how}`.trim(), 'good');
}

/** The next move of the solution, if it has one. */
function nextInSolution({ study: { tree, at } }: Viewer): string | undefined {
  const [next] = childrenOf(tree, at);
  return next === undefined ? undefined : nodeAt(tree, next).move;
}

/** The solution's last move, if this one takes the same pieces and only lands elsewhere. */
function sameLastCapture({ study: { tree, at, board } }: Viewer, move: string): number | undefined {
  const takenBy = (made: string | undefined): string | undefined => {
    const { route, victims = [] } = board.position?.routes.find((each) => each.move === made) ?? {};
    return victims.length ? [route?.[0], ...[...victims].sort()].join() : undefined;
  };
  const taken = takenBy(move);
  return childrenOf(tree, at).find(
    (child) =>
      taken && !childrenOf(tree, child).length && takenBy(nodeAt(tree, child).move) === taken,
  );
}

async function attemptSolution(viewer: Viewer, move: string, signal: AbortSignal): Promise<void> {
  const { study } = viewer;
  const { tree, board } = study;
  const child = childWith(tree, study.at, move) ?? sameLastCapture(viewer, move);
  const isFault = child !== undefined && nodeAt(tree, child).mark?.startsWith('?');
  if (!child || (isFault && move !== nextInSolution(viewer))) {
    const note = child ? notesOf(tree, child, board.position).comment : undefined;
    tell(
      viewer,
      `${named(viewer, move)} is not the solution's move. ${note ?? 'Try again.'}`,
      'bad',
    );
    return;
  }
  await goToNode(study, child);
  signal.throwIfAborted();
  const [reply, { position }] = [nextInSolution(viewer), board];
  if (reply && position) {
    await beforeReply(signal);
    await goToNode(study, childWith(tree, child, reply) ?? child);
    signal.throwIfAborted();
  }
  if (reply && position && nextInSolution(viewer)) tellReply(viewer, position, reply);
  else solved(viewer);
}

function leadOf({ pieces, turn }: Position): number {
  return pieces.reduce((lead, { side }) => lead + (side === turn ? 1 : -1), 0);
}

async function hasWonPieces(line: Line, now: Position): Promise<boolean> {
  const start = await describeBoard({ ...line, moves: [] }, '');
  const isSettled = now.routes.every(({ victims }) => !victims.length);
  return isSettled && leadOf(now) > Math.max(0, leadOf(start));
}

async function attemptAgainstEngine(
  viewer: Viewer,
  move: string,
  signal: AbortSignal,
): Promise<void> {
  const { board } = viewer.study;
  viewer.saying = { text: 'Thinking…', tone: 'plain' };
  const { grade, chosen } = await askEngine(board.line, signal, move);
  if (grade === 'no-win' || chosen.outlook === 'loss') {
    const fault = grade === 'no-win' ? 'lets the win go' : 'loses';
    const opinion = chosen.exact ? '' : 'The engine thinks that ';
    const advice = grade === 'no-win' || grade === 'loses' ? 'Try again.' : 'So does every move.';
    tell(viewer, `${opinion}${named(viewer, move)} ${fault}. ${advice}`, 'bad');
    return;
  }
  const played = await showLine(board, extended(board.line, move));
  signal.throwIfAborted();
  if (played.result) {
    solved(viewer);
    return;
  }
  const [{ best }] = await Promise.all([askEngine(board.line, signal), beforeReply(signal)]).catch(
    async (error: unknown) => {
      // The reader must not be left with the defender's move to make.
      if (!signal.aborted)
        await showLine(board, { ...board.line, moves: board.line.moves.slice(0, -1) });
      throw error;
    },
  );
  const now = await showLine(board, extended(board.line, best));
  const isWon = chosen.outlook === 'win' && (await hasWonPieces(board.line, now));
  signal.throwIfAborted();
  if (now.result) solved(viewer);
  else if (isWon)
    solved(
      viewer,
      `${sideName(now.turn)} is ${plural(leadOf(now), 'piece')} ahead, and ${chosen.exact ? 'wins' : 'should win'}.`,
    );
  else if (chosen.outlook === 'draw' && board.line.moves.length >= 2 * MOVES_TO_HOLD)
    solved(
      viewer,
      chosen.exact ? 'It is a draw.' : 'The engine thinks that neither side is winning.',
    );
  else tellReply(viewer, played, best);
}

function judge(viewer: Viewer, move: string, signal: AbortSignal): Promise<void> {
  viewer.saying = viewer.suggestion = undefined;
  return (hasMoves(viewer) ? attemptSolution : attemptAgainstEngine)(viewer, move, signal);
}

export function attempt(viewer: Viewer, move: string): Promise<void> {
  return carryOut(viewer, (signal) => judge(viewer, move, signal));
}

async function rightMove(viewer: Viewer, signal: AbortSignal): Promise<string> {
  if (!hasMoves(viewer)) viewer.saying = { text: 'Thinking…', tone: 'plain' };
  return (
    viewer.suggestion ??
    nextInSolution(viewer) ??
    (await askEngine(viewer.study.board.line, signal)).best
  );
}

export function giveHint(viewer: Viewer): Promise<void> {
  return carryOut(viewer, async (signal) => {
    const move = (viewer.suggestion = await rightMove(viewer, signal));
    tell(viewer, `Move the piece on ${named(viewer, String(parseInt(move)))}.`);
  });
}

export function showMove(viewer: Viewer): Promise<void> {
  return carryOut(viewer, async (signal) => judge(viewer, await rightMove(viewer, signal), signal));
}
