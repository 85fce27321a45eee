// A composed problem being checked, and the line of the report that is on the board.

import { createBoard, showLine, type Board } from '../board/board';
import type { Answer, ProblemFinding } from '../contract';
import { savePlace } from '../shell/place';
import { settings } from '../shell/settings';
import { askTree, childrenOf, lineTo, ROOT } from '../study/tree';
import { askLast, backend, limits } from '../verbs';
import { printHtml } from '../view/files';
import { reactive } from '../view/state';
import { messageOf, Task } from '../view/tasks';

const SECONDS_A_SEARCH = 0.5;

/** What is to be checked. */
export interface Composition {
  pdn: string;
  goal?: 'win' | 'save';
  /** The game's moves are left out, so that the checker gives its own solution. */
  bare?: boolean;
}

interface ProblemChecking {
  readonly board: Board;
  readonly task: Task;
  composition: Composition | undefined;
  hasSolution: boolean;
  progress: { done: number; total: number };
  report: Answer<'problem'> | undefined;
  failure: string | undefined;
  /** Whose line is shown; without one, the solution is. */
  finding: ProblemFinding | undefined;
  at: number;
}

export const checking = reactive<ProblemChecking>({
  board: createBoard(),
  task: new Task(),
  composition: undefined,
  hasSolution: false,
  progress: { done: 0, total: 0 },
  report: undefined,
  failure: undefined,
  finding: undefined,
  at: 0,
});

export function shownLine(): string[] {
  const { finding, report } = checking;
  return (finding?.line.length ? finding.line : report?.solution) ?? [];
}

export function showMoves(at: number): Promise<unknown> {
  checking.at = at;
  return showLine(checking.board, { ...checking.board.line, moves: shownLine().slice(0, at) });
}

export function showFinding(finding: ProblemFinding | undefined): Promise<unknown> {
  checking.finding = finding;
  return showMoves(finding?.index ?? 0);
}

export function check(composition: Composition): Promise<void> {
  const { pdn, goal, bare } = composition;
  savePlace('problem', composition);
  Object.assign(checking, { composition, report: undefined, failure: undefined });
  Object.assign(checking, { finding: undefined, at: 0, progress: { done: 0, total: 0 } });
  return checking.task.start(async (signal) => {
    try {
      const tree = await askTree({ pdn });
      const { rules, fen } = lineTo(tree, ROOT);
      checking.hasSolution = childrenOf(tree, ROOT).length > 0;
      checking.board.bottom = fen?.startsWith('W') ? 'white' : 'black';
      await showLine(checking.board, { rules, fen, moves: [] });
      const notes: string[] = [];
      const notation = settings.notation || undefined;
      const credits = {
        title: tree.tags.Title ?? tree.tags.Event,
        composer: tree.tags.Composer ?? tree.tags.Author,
      };
      checking.report = await askLast(
        'problem',
        {
          ...(bare ? { rules, fen, ...credits } : { text: pdn }),
          ...limits(SECONDS_A_SEARCH),
          goal,
          notation,
        },
        {
          signal,
          onNote: (note) => notes.push(note),
          onProgress: (progress) => (checking.progress = progress),
        },
      ).catch((error: unknown) => {
        throw notes.length ? new Error(notes.at(-1)?.replace(/^text:\d+: problem 1: /, '')) : error;
      });
    } catch (error) {
      if (!signal.aborted) checking.failure = messageOf(error);
    }
  });
}

/** The puzzle with this title and composer; an empty one is left out. */
export async function credited(pdn: string, title: string, composer: string): Promise<string> {
  return (await askTree({ pdn, tag: [`Title=${title}`, `Composer=${composer}`] })).pdn;
}

export async function printSheet(text: string): Promise<void> {
  printHtml(await backend.askText('puzzles', { text, to: 'html' }));
}
