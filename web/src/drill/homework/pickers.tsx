// The dialogs in which an instructor picks tasks.

import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { plural, SIDES } from '../../board/model';
import { askChart, askCharts, winnerOf } from '../../book/charts';
import type { Answer, HomeworkTask, Side } from '../../contract';
import { createForces, ForcesFields } from '../../endings/forces';
import { notesToShow, pickBytes } from '../../study/importing';
import { listEntries } from '../../study/library';
import { askTree, lineTo, NO_TREE, type Tree } from '../../study/tree';
import { ask, askPosition, RULE_SETS, rulesName } from '../../verbs';
import { closeDialog, openDialog, thenClose } from '../../view/dialog';
import { reactive } from '../../view/state';
import { messageOf, Task } from '../../view/tasks';
import { dismissToast, notify } from '../../view/toast';
import {
  bind,
  Button,
  Choice,
  Form,
  Row,
  Select,
  Submit,
  TextField,
  type Options,
} from '../../view/widgets';
import {
  addTasks,
  checked,
  draft,
  identityOf,
  isSameTask,
  MOST_TASKS,
  removeTask,
  taskFromPdn,
} from './draft';
import { nameOf, TaskPreview } from './task';

const PROBLEMS_SHOWN = 5;
const REFUSALS_SHOWN = 3;
const GRADES: Options<number> = [
  [0, 'Any'],
  [1, '1: easiest'],
  [2, '2'],
  [3, '3'],
  [4, '4'],
  [5, '5: hardest'],
];

/** The built-in problems are `trusted`, having been checked far more deeply already. */
function Offer(props: { task: HomeworkTask; note?: string; trusted?: boolean }): ComponentChildren {
  const { task, note, trusted } = props;
  const added = draft.value.some((each) => isSameTask(each, task));
  const add = async (): Promise<void> => addTasks([trusted ? task : await checked(task)]);
  return (
    <TaskPreview task={task} name={nameOf(task)}>
      {note && <span class="soft">{note}</span>}
      <Button once pressed={added} onClick={added ? () => removeTask(task) : add}>
        {added ? '✓ Added' : 'Add'}
      </Button>
    </TaskPreview>
  );
}

function Done(): ComponentChildren {
  return (
    <div class="done">
      <Button
        look="primary"
        onClick={closeDialog}
      >{`Done (${plural(draft.value.length, 'task')})`}</Button>
    </div>
  );
}

function taskOf({ goal, rules, fen, solution }: Answer<'puzzles'>): HomeworkTask {
  const side = fen.startsWith('B') ? 'black' : 'white';
  return { kind: goal, rules, side, fen, moves: solution, title: '' };
}

export async function pickProblems(): Promise<void> {
  const all = await ask('puzzles', {});
  const terms = [...new Set(all.flatMap((puzzle) => puzzle.terms))].sort();
  const ideas: Options<string> = [['', 'Any'], ...terms.map((term) => [term, term] as const)];
  const wanted = reactive({ grade: 0, term: '', shown: PROBLEMS_SHOWN });
  openDialog('Add problems', () => {
    const found = all.filter(
      ({ grade, terms: own }) =>
        (!wanted.grade || grade === wanted.grade) && (!wanted.term || own.includes(wanted.term)),
    );
    const choose = (change: Partial<typeof wanted>): unknown =>
      Object.assign(wanted, change, { shown: PROBLEMS_SHOWN });
    return (
      <>
        <div class="pairs">
          <Select
            label="Grade"
            options={GRADES}
            value={wanted.grade}
            onChange={(grade) => choose({ grade })}
          />
          <Select
            label="Idea"
            options={ideas}
            value={wanted.term}
            onChange={(term) => choose({ term })}
          />
        </div>
        {found.slice(0, wanted.shown).map((puzzle) => (
          <Offer
            key={puzzle.fen}
            task={taskOf(puzzle)}
            note={`Grade ${puzzle.grade}: ${puzzle.terms.join(', ')}`}
            trusted
          />
        ))}
        {!found.length && <p>No problem has that grade and idea.</p>}
        {found.length > wanted.shown && (
          <Button onClick={() => (wanted.shown += PROBLEMS_SHOWN)}>Show more</Button>
        )}
        <Done />
      </>
    );
  });
}

export async function pickLines(): Promise<void> {
  const [book, own] = await Promise.all([askCharts(), listEntries('chart')]);
  const charts = [
    ...own.map(({ title, pdn }) => ({
      name: title,
      label: `Mine: ${title}`,
      read: () => askTree({ pdn }),
    })),
    ...book.map(({ name, source, index }) => ({
      name,
      label: source === '1950' ? name : `${name}: the engine's lines`,
      read: () => askChart(index),
    })),
  ];
  const chosen = reactive<{ chart: number; tree: Tree; row: number; side: Side }>({
    chart: 0,
    tree: NO_TREE,
    row: 0,
    side: 'black',
  });
  const reading = new Task();
  const chooseRow = (row: number): void => {
    const line = chosen.tree.rows[row];
    Object.assign(chosen, { row, side: (line && winnerOf(line)) ?? chosen.side });
  };
  const chooseChart = async (chart: number): Promise<void> => {
    const tree = await reading.start(async () => (await charts[chart]?.read()) ?? NO_TREE);
    Object.assign(chosen, { chart, tree });
    chooseRow(0);
  };
  await chooseChart(0);
  openDialog('Add lines', () => {
    const { tree, side } = chosen;
    const row = tree.rows[chosen.row];
    const { rules, fen = '', moves } = lineTo(tree, row?.end ?? 0);
    const title = `${charts[chosen.chart]?.name ?? ''} ${row?.name ?? ''}`;
    const task: HomeworkTask = { kind: 'line', rules, side, fen, moves: [...moves], title };
    return (
      <>
        <div class="pairs">
          <Select
            label="Chart"
            options={charts.map(({ label }, index) => [index, label] as const)}
            value={chosen.chart}
            onChange={chooseChart}
          />
          <Select
            label="Line"
            options={tree.rows.map(
              ({ name, verdict }, index) => [index, `${name} ${verdict}`.trim()] as const,
            )}
            value={chosen.row}
            onChange={chooseRow}
          />
        </div>
        <Choice label="The pupil has" options={SIDES} {...bind(chosen, 'side')} />
        {row && <Offer key={identityOf(task)} task={task} />}
        <Done />
      </>
    );
  });
}

export function pickEndings(): void {
  const forces = createForces();
  const chosen = reactive({ rules: 'pool' });
  const dealt = signal<HomeworkTask | undefined>(undefined);
  const deal = async (): Promise<void> => {
    const { rules } = chosen;
    const fen = await askPosition('ending', { rules, ...forces });
    dealt.value = { kind: 'ending', rules, side: 'white', fen, moves: [], title: '' };
  };
  openDialog('Add endings', () => (
    <>
      {dealt.value && <Offer task={dealt.value} />}
      <Button onClick={deal}>Deal a position</Button>
      <ForcesFields forces={forces} />
      <Select label="Rules" options={RULE_SETS} {...bind(chosen, 'rules')} />
      <Done />
    </>
  ));
}

async function addGames(text: string | Uint8Array): Promise<void> {
  const heard: string[] = [];
  const games = await ask(
    'page games',
    { text, partial: true },
    { onNote: (note) => heard.push(note) },
  );
  // A position that cannot be read is only in a note, and puts out the count of those after it.
  const notes = notesToShow(heard, games);
  if (!games.length) throw new Error(notes.join('\n') || 'There is no game or position in that.');
  if (draft.value.length + games.length > MOST_TASKS)
    throw new Error(
      `That has ${games.length} games, and homework can have ${MOST_TASKS} tasks at most.`,
    );
  const [tasks, refusals]: [HomeworkTask[], string[]] = [[], []];
  for (const [index, { pdn, refused }] of games.entries()) {
    notify(`Checking ${index + 1} of ${games.length}…`);
    try {
      if (refused)
        throw new Error(`Line ${refused.line}, move ${refused.number}: ${refused.cause}.`);
      tasks.push(await taskFromPdn(pdn));
    } catch (error) {
      const which = notes.length ? 'A game' : `Game ${index + 1}`;
      refusals.push(`${which} was left out. ${messageOf(error)}`);
    }
  }
  dismissToast();
  const more = refusals.length - REFUSALS_SHOWN;
  const said = [...notes, ...refusals.slice(0, REFUSALS_SHOWN)];
  if (more > 0) said.push(`And ${more} more.`);
  const guessed = games.find(({ assumption, rules }) => assumption && rules !== 'pool');
  if (guessed) said.push(`It names no rules, so it was read as ${rulesName(guessed.rules)}.`);
  if (!tasks.length) throw new Error(said.join('\n'));
  await addTasks(tasks);
  if (said.length) notify(said.join('\n'), 'advice');
}

export function pickFromFile(): void {
  openDialog('Add your own', () => (
    <>
      <p>
        A position with its solution is a problem, a position alone is an ending, and a game from
        the start is a line.
      </p>
      <Row>
        <Button onClick={() => pickBytes().then((bytes) => thenClose(() => addGames(bytes)))}>
          Choose a file
        </Button>
      </Row>
      <Form onSubmit={(field) => thenClose(() => addGames(field('text')))}>
        <TextField label="Or paste PDN or a FEN" name="text" rows={4} required />
        <Submit>Add</Submit>
      </Form>
    </>
  ));
}
