// What is due and what is mastered, and the way into a lesson.

import { effect, untracked } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { SIDES } from '../board/model';
import type { Side } from '../contract';
import {
  createPractice,
  newExercise,
  playOn,
  type Exercise,
  type Practice,
} from '../endings/practice';
import { PracticeView } from '../endings/practice_view';
import { loadPlace, savePlace } from '../shell/place';
import { goTo, scrollToTop, type Screen } from '../shell/screen';
import { settings } from '../shell/settings';
import { askLast } from '../verbs';
import { confirmThen } from '../view/dialog';
import { printHtml } from '../view/files';
import { reactive } from '../view/state';
import { run, Task } from '../view/tasks';
import { notify } from '../view/toast';
import {
  Button,
  Card,
  Choice,
  dateAndTime,
  IconButton,
  Item,
  ProgressBar,
  Row,
  Select,
  type Options,
} from '../view/widgets';
import { askPlan, listDecks, WHOLE_BOOK, type Deck, type DrillPlan, type Mode } from './decks';
import { forgetReviews } from './history';
import { askForHomeworkLink } from './homework/links';
import {
  describeProgress,
  HomeworkCard,
  isEndingSolved,
  isLessonSolved,
  loadAttempts,
  nextTask,
  outcomesOf,
  receiveHomework,
  recordAttempt,
  type TaskPlace,
} from './homework/pupil';
import { nameOf, pdnOf, UNTRIED } from './homework/task';
import { askPuzzleSheet } from './puzzles';
import { createSession, resume, Session, startOf, stopSession, type LessonPlace } from './session';
import { SessionView } from './session_view';

const EITHER_SIDE: Options<Side | undefined> = [[undefined, 'Both'], ...SIDES];
const TALLIES = [
  ['due', 'Due now'],
  ['new', 'New'],
  ['learning', 'Learning'],
  ['mastered', 'Mastered'],
] as const;
const NOTHING_LEFT: Record<Mode, string> = {
  due: 'Nothing more is due here. Well done.',
  mistakes: 'No mistakes are left to put right.',
  ahead: 'There is nothing here to practise ahead yet.',
};

interface DrillState {
  decks: Deck[];
  deck: Deck;
  side: Side | undefined;
  plan: DrillPlan | undefined;
  lesson: { session: Session; mode: Mode; task: TaskPlace | undefined } | undefined;
  /** A task of homework that is played out. */
  ending: { practice: Practice; task: TaskPlace } | undefined;
}

const state = reactive<DrillState>({
  decks: [WHOLE_BOOK],
  deck: WHOLE_BOOK,
  side: undefined,
  plan: undefined,
  lesson: undefined,
  ending: undefined,
});
const planning = new Task();

interface DrillPlace {
  deck: string;
  side: Side;
  mode: Mode;
  lesson: LessonPlace;
  task: number;
  exercise: Exercise;
}

effect(() => {
  const { deck, side, lesson: current, ending, decks } = state;
  if (decks.length === 1) return;
  const { lesson, phase, index, hints, firstAnswers } = current?.session ?? {};
  savePlace('drill', {
    deck: deck.id,
    side,
    mode: current?.mode,
    lesson: lesson && { lesson, phase, index, hints, firstAnswers },
    task: (current ?? ending)?.task?.index,
    exercise: ending?.practice.exercise,
  });
});

effect(() => {
  const { lesson, ending } = state;
  const task = (lesson ?? ending)?.task;
  const solved = lesson
    ? isLessonSolved(lesson.session)
    : ending && isEndingSolved(ending.practice);
  if (task) untracked(() => recordAttempt(task, solved));
});

function stop(): void {
  planning.stop();
  stopSession(state.lesson?.session);
  state.ending?.practice.work.stop();
}

function close(): void {
  stop();
  state.lesson = state.ending = undefined;
}

function begin(place: LessonPlace, mode: Mode, task?: TaskPlace): void {
  close();
  const session = createSession(place);
  state.lesson = { session, mode, task };
  run(() => resume(session));
}

function beginEnding(exercise: Exercise, task: TaskPlace): void {
  close();
  const practice = createPractice();
  practice.board.bottom = exercise.side;
  run(() => playOn(practice, exercise));
  state.ending = { practice, task };
}

/** The task is given no history, so that it is asked whole even if its positions are known. */
async function beginTask(place: TaskPlace | undefined): Promise<void> {
  const task = place?.homework.tasks[place.index];
  if (!task) return recount();
  const name = nameOf(task, place.index);
  const { rules, fen, moves, side } = task;
  if (task.kind === 'ending') {
    beginEnding(newExercise(name, { rules, fen, moves }, side), place);
    return;
  }
  const notation = settings.notation || undefined;
  const { lessons } = await planning.start(async (signal) =>
    askLast('drill next', { text: await pdnOf(task, name), notation }, { signal }),
  );
  if (!lessons[0]) throw new Error('This task has no move to find.');
  begin(startOf({ ...lessons[0], title: name }), 'due', place);
}

/** Homework is reviewed only once it has all been tried, for a review would give its answers away. */
function canReview({ homework }: Deck): boolean {
  return (
    !homework ||
    (homework.tasks.some(({ kind }) => kind !== 'ending') &&
      !outcomesOf(homework).includes(UNTRIED))
  );
}

async function recount(): Promise<void> {
  close();
  state.plan = undefined;
  if (canReview(state.deck))
    state.plan = await planning.start((signal) => askPlan(state.deck, state.side, signal));
}

async function nextLesson(mode: Mode): Promise<void> {
  state.plan = await planning.start((signal) => askPlan(state.deck, state.side, signal, mode));
  const [next] = state.plan.lessons;
  if (next) {
    begin(startOf(next), mode);
    return;
  }
  close();
  notify(NOTHING_LEFT[mode]);
}

function chooseDeck(id: string): Promise<void> {
  state.deck = state.decks.find((each) => each.id === id) ?? WHOLE_BOOK;
  if (state.deck.homework) state.side = undefined;
  scrollToTop();
  return recount();
}

function chooseSide(chosen: Side | undefined): Promise<void> {
  state.side = chosen;
  return recount();
}

function offerRemoval({ name, remove }: Deck): void {
  confirmThen(
    `Remove ${name}?`,
    'What you have learnt of its positions is kept.',
    'Remove',
    async () => {
      await remove?.();
      await refresh();
    },
  );
}

function Standing(): ComponentChildren {
  const { counts, next_due: nextDue } = state.plan ?? {};
  const when = nextDue && dateAndTime(1000 * nextDue);
  return (
    <>
      <dl class="tallies" aria-busy={planning.running}>
        {TALLIES.map(([name, label]) => (
          <div>
            <dt>{label}</dt>
            <dd>{counts?.[name] ?? '–'}</dd>
          </div>
        ))}
      </dl>
      <ProgressBar
        label="Positions mastered"
        done={counts?.mastered ?? 0}
        total={counts?.total ?? 0}
      />
      {when && !counts?.due && <p class="soft">{`The next review falls due on ${when}.`}</p>}
    </>
  );
}

function Reviewing(): ComponentChildren {
  const counts = state.plan?.counts;
  const { homework } = state.deck;
  return (
    <>
      {!homework && (
        <Choice
          label="From which side"
          options={EITHER_SIDE}
          value={state.side}
          onChange={chooseSide}
        />
      )}
      <Button
        look={homework ? undefined : 'primary'}
        nextStep
        disabled={!counts}
        onClick={() => nextLesson('due')}
      >
        {counts?.due || homework ? 'Review what is due' : 'Learn a new line'}
      </Button>
      <Standing />
      <Row>
        <Button
          disabled={!counts?.mistakes}
          onClick={() => nextLesson('mistakes')}
        >{`Mistakes only${counts?.mistakes ? ` (${counts.mistakes})` : ''}`}</Button>
        <Button
          disabled={!counts || counts.total === counts.new}
          onClick={() => nextLesson('ahead')}
        >
          Practise ahead
        </Button>
      </Row>
    </>
  );
}

function HomeworkMenu(): ComponentChildren {
  const others = state.decks.filter((deck) => deck.homework && deck !== state.deck);
  return (
    <Card title="Homework">
      {others.length > 0 && (
        <ul class="list">
          {others.map(
            ({ id, homework }) =>
              homework && (
                <li>
                  <Item onClick={() => chooseDeck(id)}>
                    <strong>{homework.name}</strong>
                    <span class="soft">{describeProgress(homework)}</span>
                  </Item>
                </li>
              ),
          )}
        </ul>
      )}
      <div class="pairs">
        <Button onClick={askForHomeworkLink}>Paste a link</Button>
        <Button onClick={() => goTo('homework', { show: '' })}>Set homework</Button>
      </div>
    </Card>
  );
}

function Overview(): ComponentChildren {
  const { deck, decks } = state;
  return (
    <div class="sheet cards homework">
      {deck.homework && <HomeworkCard homework={deck.homework} onStart={beginTask} />}
      <Card title="Today's drill">
        <Select
          label="What to drill"
          options={decks.map(({ id, name }) => [id, name] as const)}
          value={deck.id}
          onChange={chooseDeck}
        />
        {canReview(deck) && <Reviewing />}
        {deck.id === 'puzzles' && (
          <Button onClick={async () => printHtml(await askPuzzleSheet())}>
            Print a sheet of puzzles
          </Button>
        )}
        {deck.remove && <Button onClick={() => offerRemoval(deck)}>Remove this deck</Button>}
      </Card>
      <HomeworkMenu />
      <Card title="The book's method">
        <ol class="method">
          <li>Watch a line, with the name of each idea.</li>
          <li>Play it from memory. Another move that is as sound is no failure.</li>
          <li>Come back tomorrow. What you know returns less and less often.</li>
        </ol>
        <p class="soft">
          The recommended cooks and the drawing lines come first. You are never asked to play a
          losing move.
        </p>
      </Card>
    </div>
  );
}

function DrillScreen(): ComponentChildren {
  const { lesson, ending } = state;
  const task = (lesson ?? ending)?.task;
  const following = task && nextTask(task);
  const next = !task ? 'Next line' : following ? 'Next task' : 'Finish';
  const onNext = (): unknown => (lesson && !task ? nextLesson(lesson.mode) : beginTask(following));
  return (
    <div key={lesson ? 'lesson' : ending ? 'ending' : 'overview'}>
      {lesson && (
        <SessionView session={lesson.session} next={next} onNext={onNext} onStop={recount} />
      )}
      {ending && (
        <PracticeView
          practice={ending.practice}
          back={<IconButton icon="back" label="Stop for now" onClick={recount} />}
          onward={
            <Button once onClick={onNext}>
              {next}
            </Button>
          }
        />
      )}
      {!lesson && !ending && <Overview />}
    </div>
  );
}

async function loadDecks(id: () => string | undefined): Promise<Deck> {
  forgetReviews();
  const [decks] = await Promise.all([listDecks(), loadAttempts()]);
  const deck = decks.find((each) => each.id === id()) ?? WHOLE_BOOK;
  Object.assign(state, { decks, deck });
  return deck;
}

/** Leaves alone a lesson that is under way or on its way. */
async function refresh(): Promise<void> {
  await loadDecks(() => state.deck.id);
  if (!state.lesson && !state.ending && !planning.running) await recount();
}

async function takeUp(given: URLSearchParams): Promise<void> {
  const place = loadPlace<DrillPlace>('drill');
  const deck = await loadDecks(() => given.get('deck') ?? place.deck);
  // The side that was chosen before might hide all of a deck that is handed over.
  state.side = given.has('deck')
    ? SIDES.find(([each]) => each === given.get('side'))?.[0]
    : place.side;
  const { mode, lesson, exercise, task: index } = given.has('deck') ? ({} as typeof place) : place;
  const task =
    deck.homework && index !== undefined ? { homework: deck.homework, index } : undefined;
  if (lesson && mode) begin(lesson, mode, task);
  else if (exercise && task) beginEnding(exercise, task);
  else await recount();
  if (given.has('start')) await nextLesson('due');
}

/** A link that is refused must still leave the screen. */
async function enter(given: URLSearchParams): Promise<void> {
  const code = given.get('h');
  try {
    if (code !== null) given.set('deck', `homework ${await receiveHomework(code)}`);
  } finally {
    await takeUp(given);
  }
}

export const drillScreen: Screen = {
  title: 'Drill',
  enter,
  leave: stop,
  refresh,
  View: DrillScreen,
};
