// The homework that an instructor is making. It is stored with each change.

import { signal } from '@preact/signals';
import { withSquareNames } from '../../board/model';
import type { HomeworkTask } from '../../contract';
import { loadState, saveState } from '../../shell/profile';
import { goTo } from '../../shell/screen';
import { askTree, endOf, lineTo, nodeAt, ROOT } from '../../study/tree';
import { askBoard, askJudgement, askLast } from '../../verbs';
import { oneAtATime } from '../../view/tasks';
import { notify } from '../../view/toast';
import { keepCode, newLinkId, writeCode } from './links';
import { checkProblem, isProblem } from './problems';
import { nameOf, pdnOf } from './task';

export const MOST_TASKS = 50;

const GOALS: Partial<Record<string, 'win' | 'save'>> = { win: 'win', save: 'save', draw: 'save' };

export interface DraftTask extends HomeworkTask {
  /** What the engine has against it. It is asked all the same. */
  doubt?: string;
}

export const draft = signal<readonly DraftTask[]>([]);
const inOrder = oneAtATime();

async function readDraft(): Promise<readonly DraftTask[]> {
  const { tasks } = await loadState<{ tasks: DraftTask[] }>('session', 'homework');
  return Array.isArray(tasks) ? tasks : [];
}

export function loadDraft(): Promise<unknown> {
  return inOrder(async () => (draft.value = await readDraft()));
}

function changeDraft(
  edit: (tasks: readonly DraftTask[]) => readonly DraftTask[] | Promise<DraftTask[]>,
): Promise<void> {
  return inOrder(async () => {
    const tasks = await edit(await readDraft());
    if (tasks.length > MOST_TASKS)
      throw new Error(`Homework can have ${MOST_TASKS} tasks at most.`);
    await saveState('session', 'homework', { tasks });
    draft.value = tasks;
  });
}

export function identityOf({ rules, side, fen, moves }: HomeworkTask): string {
  return `${rules} ${side} ${fen} ${moves.join(' ')}`;
}

export function isSameTask(first: HomeworkTask, second: HomeworkTask): boolean {
  return identityOf(first) === identityOf(second);
}

/** Those that are there already stay as they are. */
export function addTasks(added: readonly DraftTask[]): Promise<void> {
  return changeDraft((tasks) =>
    [...tasks, ...added].filter(
      (task, index, all) => all.findIndex((each) => isSameTask(each, task)) === index,
    ),
  );
}

export function removeTask(removed: HomeworkTask): Promise<void> {
  return changeDraft((tasks) => tasks.filter((task) => !isSameTask(task, removed)));
}

export function replaceTask(old: HomeworkTask, task: DraftTask): Promise<void> {
  return changeDraft((tasks) =>
    tasks
      .filter((each) => !isSameTask(each, task))
      .map((each) => (isSameTask(each, old) ? task : each)),
  );
}

async function doubtAbout(task: HomeworkTask): Promise<string | undefined> {
  const position = await askBoard({ ...task, moves: [] });
  const name = nameOf(task);
  if (position.result) throw new Error(`${name}: the game is over in this position.`);
  if (task.kind === 'ending') {
    const { worth } = await askJudgement(task, new AbortController().signal);
    return worth.outlook === 'loss' ? 'The engine thinks that this is lost.' : undefined;
  }
  const { counts } = await askLast('drill next', { text: await pdnOf(task, name), count: 0 });
  if (!counts.total) throw new Error(`${name}: the pupil would never have a choice of moves.`);
  if (isProblem(task)) {
    const flaws = (await checkProblem(task))?.flaws ?? [];
    const flaw = flaws.find(({ kind }) => kind === 'spoils' || kind === 'no-solution');
    return flaw && `${flaw.exact ? '' : "In the engine's opinion: "}${flaw.text}`;
  }
  const [lesson] = (await askLast('drill next', { text: await pdnOf(task, name, false) })).lessons;
  if (!lesson) return 'The engine thinks that this is lost.';
  const [kind, , , move = ''] = lesson.steps.at(-1)?.card?.key.split(' ') ?? [];
  return kind === 'avoid'
    ? `The engine thinks that ${withSquareNames(position, move)} loses.`
    : undefined;
}

/** Refuses a task that asks nothing. */
export async function checked(task: HomeworkTask): Promise<DraftTask> {
  return { ...task, doubt: await doubtAbout(task) };
}

/** A bare position is an ending, one with moves is a problem, and a game from the start is a line. */
export async function taskFromPdn(pdn: string): Promise<DraftTask> {
  const tree = await askTree({ pdn, heading: true });
  const { rules, tags, result } = tree;
  const { fen = '', moves } = lineTo(tree, endOf(tree, ROOT));
  const solver = tags.Drill?.toLowerCase();
  const turn = fen.startsWith('B') ? 'black' : 'white';
  const line = { rules, fen, moves: [...moves] };
  if (moves.length && !solver && fen === nodeAt(await askTree({ rules }), ROOT).fen) {
    const side = result === 'black' || result === 'white' ? result : turn;
    return checked({ ...line, kind: 'line', side, title: tags.Chart ?? playersIn(tags) });
  }
  const goal = GOALS[tags.Goal?.toLowerCase() ?? ''] ?? 'problem';
  return checked({
    ...line,
    kind: moves.length ? goal : 'ending',
    side: moves.length && (solver === 'black' || solver === 'white') ? solver : turn,
    title: creditsIn(tags),
  });
}

function creditsIn({ Title, Event, Composer, Author }: Partial<Record<string, string>>): string {
  const title = Title ?? (/ to play|^\?$/.test(Event ?? '') ? undefined : Event);
  const composer = [Composer, Author].find((each) => each && each !== '?');
  return composer ? `${title ? `${title}, by` : 'By'} ${composer}` : (title ?? '');
}

function playersIn({ Black, White, Event }: Partial<Record<string, string>>): string {
  const known = (names: (string | undefined)[]): string =>
    names.filter((name) => name && name !== '?').join(' - ');
  return known([Black, White]) || known([Event]);
}

/** For other screens: adds a game, a problem or a position. */
export async function addToHomework(pdn: string): Promise<void> {
  await addTasks([await taskFromPdn(pdn)]);
  notify('It is in the homework that you are making.', 'news', {
    label: 'See it',
    onClick: () => goTo('homework', { show: '' }),
  });
}

/** Turns the draft into homework that can be sent, and gives its id. */
export async function finishDraft(name: string): Promise<number> {
  const id = newLinkId();
  await changeDraft(async (tasks) => {
    if (!tasks.length) throw new Error('This homework has no tasks: another tab may have sent it.');
    const task = tasks.map((each) => `${each.kind} ${identityOf(each)}|${each.title}`);
    await keepCode('assignment', String(id), await writeCode({ id, name, task }));
    return [];
  });
  return id;
}
