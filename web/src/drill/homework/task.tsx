// One task of homework: in words, as a game for the scheduler, and as a picture.

import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { sideName } from '../../board/model';
import { numberedMoves } from '../../board/score_sheet';
import type { HomeworkTask } from '../../contract';
import { askTree, endOf, lineTo, ROOT } from '../../study/tree';
import { askBoard, askLast, lineArguments } from '../../verbs';
import { run } from '../../view/tasks';
import { askPuzzlesPdn } from '../puzzles';

/** How a pupil did in a task. */
export const [UNTRIED, MISSED, SOLVED_LATER, SOLVED] = [0, 1, 2, 3];

/** Of two tries, in either order. Solving a task on one device does not undo a miss on another. */
export function combined(first: number, second = UNTRIED): number {
  return first === second || first === UNTRIED || second === UNTRIED
    ? Math.max(first, second)
    : SOLVED_LATER;
}

const QUESTIONS: Record<HomeworkTask['kind'], string> = {
  problem: 'to play',
  win: 'to play and win',
  save: 'to play and save the game',
  line: 'to play the line',
  ending: 'to play the ending out',
};

export function questionOf({ kind, side }: HomeworkTask): string {
  return `${sideName(side)} ${QUESTIONS[kind]}`;
}

export function nameOf(task: HomeworkTask, index?: number): string {
  const number = index === undefined ? '' : `${index + 1}. `;
  return `${number}${task.title && `${task.title}: `}${questionOf(task)}`;
}

/** A link has no room for notes, but a problem from the built-in set can get its own back. */
export async function findShipped({
  kind,
  rules,
  fen,
  moves,
}: HomeworkTask): Promise<string | undefined> {
  if (rules !== 'pool' || (kind !== 'win' && kind !== 'save')) return undefined;
  const games = (await askPuzzlesPdn()).split(/^(?=\[Event )/m);
  const pdn = games.find((game) => game.includes(`[FEN "${fen}"]`));
  if (!pdn) return undefined;
  const tree = await askTree({ pdn });
  return String(lineTo(tree, endOf(tree, ROOT)).moves) === String(moves) ? pdn : undefined;
}

/** Unless it is `trusted`, the engine checks its moves before they are asked. */
export async function pdnOf(task: HomeworkTask, name: string, trusted = true): Promise<string> {
  const pdn = await findShipped(task);
  const tag = [`Chart=${name}`, `${task.kind === 'line' ? 'Learn' : 'Drill'}=${task.side}`];
  if (trusted) tag.push('Trusted=yes');
  return (await askTree({ ...(pdn ? { pdn } : lineArguments(task)), tag })).pdn;
}

async function describe(task: HomeworkTask): Promise<{ picture: string; moves: string }> {
  const start = { ...task, moves: [] };
  const shown = lineArguments(task.kind === 'line' ? task : start);
  const [{ svg }, position] = await Promise.all([
    askLast('diagram', { ...shown, flip: task.side === 'black', 'no-numbers': true, caption: '' }),
    askBoard(start),
  ]);
  return {
    picture: `data:image/svg+xml,${encodeURIComponent(svg)}`,
    moves: numberedMoves(position, task.moves, position.ply % 2),
  };
}

/** For the instructor, so it shows the answer. A line's picture is of its end. */
export function TaskPreview(props: {
  task: HomeworkTask;
  name: string;
  children?: ComponentChildren;
}): ComponentChildren {
  const { task, name, children } = props;
  const [shown, setShown] = useState<Awaited<ReturnType<typeof describe>>>();
  useLayoutEffect(() => {
    let wanted = true;
    run(() => describe(task).then((described) => wanted && setShown(described)));
    return () => (wanted = false);
  }, [task.rules, task.fen, task.side, String(task.moves)]);
  return (
    <div class="task">
      <div class="picture">{shown && <img src={shown.picture} alt={`Diagram of ${name}`} />}</div>
      <div class="about">
        <strong>{name}</strong>
        {shown?.moves && <span class="soft answer">{shown.moves}</span>}
        {children}
      </div>
    </div>
  );
}
