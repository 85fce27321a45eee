// The problems of homework, as the problem checker sees them and as a sheet to print.

import type { Answer, HomeworkTask } from '../../contract';
import { credited } from '../../problem/check';
import { settings } from '../../shell/settings';
import { askTree } from '../../study/tree';
import { askBoard, askLast, backend, lineArguments } from '../../verbs';
import { printHtml } from '../../view/files';
import { findShipped, nameOf } from './task';

/** The longer search is made only before a solution is faulted. */
const NODES_A_SEARCH = [20_000, 500_000];

export function isProblem({ kind }: HomeworkTask): boolean {
  return kind !== 'line' && kind !== 'ending';
}

/** One that states no goal is to be won if it can be, and otherwise to be saved. */
export async function checkProblem(task: HomeworkTask): Promise<Answer<'problem'> | undefined> {
  const { kind, rules, side, moves } = task;
  const lead = task.fen.startsWith('B') === (side === 'black') ? 0 : 1;
  const { fen } = await askBoard({ ...task, moves: moves.slice(0, lead) });
  const { pdn: text } = await askTree(lineArguments({ rules, fen, moves: moves.slice(lead) }));
  const notation = settings.notation || undefined;
  let report;
  for (const goal of kind === 'win' || kind === 'save' ? [kind] : (['win', 'save'] as const)) {
    for (const nodes of NODES_A_SEARCH) {
      report = await askLast('problem', { text, goal, nodes, notation });
      if (report.pdn) return report;
    }
    if (report?.keys.length) break;
  }
  return report;
}

/** Prints those whose solutions work, and gives the names of the rest. */
export async function printProblems(title: string, tasks: HomeworkTask[]): Promise<string[]> {
  const [puzzles, failed]: [string[], string[]] = [[], []];
  for (const [index, task] of tasks.entries()) {
    if (!isProblem(task)) continue;
    const pdn = (await findShipped(task)) ?? (await checkProblem(task))?.pdn;
    const composer = /(?:^By|, by) (.+)/.exec(task.title)?.[1] ?? '';
    if (pdn) puzzles.push(await credited(pdn, title, composer));
    else failed.push(nameOf(task, index));
  }
  const notation = settings.notation || undefined;
  if (puzzles.length)
    printHtml(await backend.askText('puzzles', { text: puzzles.join('\n'), to: 'html', notation }));
  return failed;
}
