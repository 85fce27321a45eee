// The instructor's screen: the homework that he is making, and each that he has set.

import type { ComponentChildren } from 'preact';
import { opponentOf, plural, sideName } from '../../board/model';
import { loadPlace, savePlace } from '../../shell/place';
import { deleteRecord } from '../../shell/saving';
import { goTo, scrollToTop, type Screen } from '../../shell/screen';
import { offerToSend } from '../../shell/send_link';
import { askName, confirmThen } from '../../view/dialog';
import { reactive } from '../../view/state';
import { Task } from '../../view/tasks';
import { dismissToast, notify } from '../../view/toast';
import { Button, Card, IconButton, Item, Message, Row } from '../../view/widgets';
import {
  addTasks,
  checked,
  draft,
  finishDraft,
  identityOf,
  loadDraft,
  removeTask,
  replaceTask,
  type DraftTask,
} from './draft';
import { askForHomeworkLink, linkTo, listHomework, type KeptHomework } from './links';
import { pickEndings, pickFromFile, pickLines, pickProblems } from './pickers';
import { isProblem, printProblems } from './problems';
import { deleteResults, listPupils, type Pupil } from './pupils';
import { ClassResults, receiveResults } from './results';
import { nameOf, TaskPreview } from './task';

interface InstructorState {
  /** None until they have been read. */
  assignments: KeptHomework[] | undefined;
  open: KeptHomework | undefined;
  pupils: Pupil[];
}

const state = reactive<InstructorState>({ assignments: undefined, open: undefined, pupils: [] });
const loading = new Task();

/** With no id, the draft and the list. */
async function show(id?: number): Promise<void> {
  savePlace('homework', { id });
  const [assignments, pupils] = await loading.start(() =>
    Promise.all([listHomework('assignment'), id === undefined ? [] : listPupils(id), loadDraft()]),
  );
  if (id !== state.open?.id) scrollToTop();
  Object.assign(state, { assignments, pupils, open: assignments.find((each) => each.id === id) });
}

function send({ name, code }: KeptHomework): void {
  offerToSend({ link: linkTo('drill', code), subject: `Homework, ${name}`, to: 'your class' });
}

function offerToFinish(): void {
  askName('Name this homework', '', 'Make the link', async (name) => {
    await show(await finishDraft(name));
    if (state.open) send(state.open);
  });
}

function offerRemoval({ id, name }: KeptHomework): void {
  confirmThen(
    `Delete ${name}?`,
    'Its results go too. This cannot be undone.',
    'Delete',
    async () => {
      await deleteRecord('assignment', String(id));
      await deleteResults(id);
      await show();
    },
  );
}

async function print({ name, tasks }: KeptHomework): Promise<void> {
  notify('Making the sheet…');
  const failed = await printProblems(name, tasks);
  if (failed.length)
    notify(`Left out, because the solution fails:\n${failed.join('\n')}`, 'advice');
  else dismissToast();
}

function DraftRow({ task, index }: { task: DraftTask; index: number }): ComponentChildren {
  const side = opponentOf(task.side);
  return (
    <TaskPreview task={task} name={nameOf(task, index)}>
      {task.doubt && <Message tone="plain">{task.doubt}</Message>}
      <Row>
        {(task.kind === 'line' || task.kind === 'problem') && (
          <Button once onClick={async () => replaceTask(task, await checked({ ...task, side }))}>
            {`For ${sideName(side)}`}
          </Button>
        )}
        <IconButton
          once
          icon="bin"
          label={`Take out task ${index + 1}`}
          onClick={() => removeTask(task)}
        />
      </Row>
    </TaskPreview>
  );
}

function Draft(): ComponentChildren {
  const tasks = draft.value;
  return (
    <Card title="New homework">
      {!tasks.length && (
        <p>Pick some tasks, and send your class one link. Each pupil sends a link back.</p>
      )}
      <div class="pairs">
        <Button nextStep onClick={pickProblems}>
          Add problems
        </Button>
        <Button onClick={pickLines}>Add lines</Button>
        <Button onClick={pickEndings}>Add endings</Button>
        <Button onClick={pickFromFile}>Add your own</Button>
      </div>
      {tasks.length > 0 && (
        <Button
          look="primary"
          onClick={offerToFinish}
        >{`Send ${plural(tasks.length, 'task')}`}</Button>
      )}
      {tasks.map((task, index) => (
        <DraftRow key={identityOf(task)} task={task} index={index} />
      ))}
    </Card>
  );
}

function Assignments({ all }: { all: KeptHomework[] }): ComponentChildren {
  return (
    <Card title="Homework that you have set">
      <ul class="list">
        {all.map((homework) => (
          <li key={homework.id}>
            <Item onClick={() => show(homework.id)}>
              <strong>{homework.name}</strong>
              <span class="soft">{plural(homework.tasks.length, 'task')}</span>
            </Item>
            <IconButton
              icon="bin"
              label={`Delete ${homework.name}`}
              onClick={() => offerRemoval(homework)}
            />
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Assignment({ homework }: { homework: KeptHomework }): ComponentChildren {
  const { pupils } = state;
  const copy = async (): Promise<void> => {
    await addTasks(homework.tasks);
    await show();
  };
  return (
    <>
      <Card title={homework.name}>
        {!pupils.length && <p>No results yet. Open or paste each link that a pupil sends back.</p>}
        <div class="pairs">
          <Button look="primary" nextStep onClick={() => send(homework)}>
            Send the link
          </Button>
          <Button onClick={askForHomeworkLink}>Paste a link</Button>
          <Button onClick={() => goTo('drill', { h: homework.code })}>Try it myself</Button>
          <Button onClick={copy}>Use it again</Button>
        </div>
        {homework.tasks.some(isProblem) && (
          <Button once onClick={() => print(homework)}>
            Print its problems
          </Button>
        )}
        <Button icon="back" onClick={() => show()}>
          All my homework
        </Button>
      </Card>
      <ClassResults homework={homework} pupils={pupils} onChange={() => show(homework.id)} />
    </>
  );
}

function InstructorScreen(): ComponentChildren {
  const { assignments, open } = state;
  if (!assignments) return null;
  return (
    <div key={open?.id} class="sheet cards homework">
      {open && <Assignment homework={open} />}
      {!open && <Draft />}
      {!open && assignments.length > 0 && <Assignments all={assignments} />}
    </div>
  );
}

async function enter(given: URLSearchParams): Promise<void> {
  const codes = given.get('h')?.split(' ');
  const before = given.has('show') ? undefined : loadPlace<{ id: number }>('homework').id;
  await show((codes && (await receiveResults(codes))) ?? before);
}

export const homeworkScreen: Screen = {
  title: 'Homework',
  under: 'drill',
  enter,
  refresh: () => enter(new URLSearchParams()),
  View: InstructorScreen,
};
