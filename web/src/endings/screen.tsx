// The menu of endings, and whichever of them is under way.

import { effect, signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { SIDES } from '../board/model';
import type { Side } from '../contract';
import { loadPlace, savePlace } from '../shell/place';
import type { Screen } from '../shell/screen';
import { askBoard, askPosition, RULE_SETS } from '../verbs';
import { reactive } from '../view/state';
import { run, Task } from '../view/tasks';
import { bind, Button, Card, Choice, Row, Select, type Options } from '../view/widgets';
import { pickBookWin } from './book_wins';
import { createForces, ForcesFields } from './forces';
import {
  METHODS,
  methodShown,
  MethodView,
  showMethod,
  SPECIAL_FEN,
  type MethodName,
  type MethodPlace,
} from './methods';
import { createPractice, newExercise, playOn, type Exercise } from './practice';
import { PracticeView } from './practice_view';
import { poseQuestion, posing, question, QuizView, showQuestion, type Question } from './quiz';

const SPECIAL_SIDES: Options<Side> = [
  ['white', 'Three kings'],
  ['black', 'Lone king'],
];

const practice = createPractice();
const forces = createForces();
const chosen = reactive<{ specialSide: Side; side: Side; rules: string }>({
  specialSide: 'white',
  side: 'white',
  rules: 'pool',
});

type Part = 'menu' | 'practice' | 'method' | 'quiz';

interface EndingsPlace {
  part: Part;
  exercise: Exercise;
  method: MethodPlace;
  question: Question;
  forces: typeof forces;
  chosen: typeof chosen;
}

/** None until the screen is first entered. */
const part = signal<Part | undefined>(undefined);
const dealing = new Task();

effect(() => {
  if (part.value)
    savePlace('endings', {
      part: part.value,
      exercise: practice.exercise,
      method: methodShown.value,
      question: question.value,
      forces,
      chosen,
    });
});

function stop(): void {
  for (const task of [practice.work, dealing, posing]) task.stop();
}

function show(wanted: Part): void {
  stop();
  part.value = wanted;
}

function practise(exercise: Exercise): void {
  show('practice');
  practice.board.bottom = exercise.side;
  run(() => playOn(practice, exercise));
}

function special(fen: string, side: Side): Exercise {
  return newExercise('The Special', { rules: 'pool', fen, moves: [] }, side);
}

const DEALERS: Record<NonNullable<Exercise['deal']>, (signal: AbortSignal) => Promise<Exercise>> = {
  special: async () =>
    special(
      await askPosition('ending', { 'white-kings': 3, 'black-kings': 1 }),
      chosen.specialSide,
    ),
  tables: async () => {
    const { rules, side } = chosen;
    const fen = await askPosition('ending', { rules, ...forces });
    return newExercise('An ending from the tables', { rules, fen, moves: [] }, side);
  },
  book: pickBookWin,
};

async function deal(kind: keyof typeof DEALERS): Promise<void> {
  practise({ ...(await dealing.start(DEALERS[kind])), deal: kind });
}

function tryMethod(method: MethodName): void {
  const { fen, title } = METHODS[method];
  practise({ ...special(fen, 'white'), title, method });
}

async function teach(name: MethodName): Promise<void> {
  await showMethod({ name, plies: 0 });
  show('method');
}

async function quiz(): Promise<void> {
  await poseQuestion();
  show('quiz');
}

function Special(): ComponentChildren {
  return (
    <Card title="The Special">
      <p>
        Three kings must catch one before it counts thirteen moves. Play either side against perfect
        play.
      </p>
      <Choice label="You play" options={SPECIAL_SIDES} {...bind(chosen, 'specialSide')} />
      <Row>
        <Button
          look="primary"
          nextStep
          onClick={() => practise(special(SPECIAL_FEN, chosen.specialSide))}
        >
          The book's position
        </Button>
        <Button onClick={() => deal('special')}>A random one</Button>
      </Row>
      <p class="soft">Or learn how it is done:</p>
      <Row>
        <Button onClick={() => teach('old')}>Old method</Button>
        <Button onClick={() => teach('new')}>New method</Button>
      </Row>
    </Card>
  );
}

function AnyEnding(): ComponentChildren {
  return (
    <Card title="Any ending in the tables">
      <ForcesFields forces={forces} />
      <Row>
        <Choice label="Your side" options={SIDES} {...bind(chosen, 'side')} />
        <Select label="Rules" options={RULE_SETS} {...bind(chosen, 'rules')} />
      </Row>
      <Button onClick={() => deal('tables')}>Deal a position</Button>
    </Card>
  );
}

function Menu(): ComponentChildren {
  return (
    <div class="sheet cards">
      <Special />
      <AnyEnding />
      <Card title="Finish a book win">
        <p>The book stops where it says "wins". Take over there, and win it against the engine.</p>
        <Button onClick={() => deal('book')}>Pick a line for me</Button>
      </Card>
      <Card title="Who has the last move?">
        <p>Five quick positions, to practise counting the columns.</p>
        <Button onClick={quiz}>Start the quiz</Button>
      </Card>
    </div>
  );
}

function Onward({
  exercise: { deal: kind, method, side },
}: {
  exercise: Exercise;
}): ComponentChildren {
  if (kind) return <Button onClick={() => deal(kind)}>Another</Button>;
  return (
    method && (
      <Button onClick={() => practise(special(METHODS[method].fen, side))}>Best defence</Button>
    )
  );
}

function EndingsScreen(): ComponentChildren {
  const { exercise } = practice;
  const back = (
    <Button icon="back" label="All endings" onClick={() => show('menu')}>
      Endings
    </Button>
  );
  if (part.value === 'method') return <MethodView onTry={tryMethod} back={back} />;
  if (part.value === 'quiz') return <QuizView back={back} />;
  if (part.value !== 'practice') return part.value && <Menu />;
  return (
    <PracticeView
      practice={practice}
      back={back}
      onward={(exercise.deal ?? exercise.method) && <Onward exercise={exercise} />}
    />
  );
}

async function takeUp(given: URLSearchParams): Promise<void> {
  const place = loadPlace<EndingsPlace>('endings');
  const fen = given.get('fen');
  Object.assign(forces, place.forces);
  Object.assign(chosen, place.chosen);
  if (fen) {
    const line = { rules: given.get('rules') ?? 'pool', fen, moves: [] };
    await askBoard(line);
    practise(
      newExercise(
        given.get('title') ?? 'Your position',
        line,
        given.get('side') === 'black' ? 'black' : 'white',
      ),
    );
  } else if (place.part === 'practice' && place.exercise) practise(place.exercise);
  else {
    if (place.part === 'method' && place.method) await showMethod(place.method);
    if (place.part === 'quiz' && place.question) await showQuestion(place.question);
    part.value = place.part ?? 'menu';
  }
}

/** A link that holds no position must leave the menu. */
function enter(given: URLSearchParams): Promise<void> {
  return takeUp(given).finally(() => (part.value ??= 'menu'));
}

export const endingsScreen: Screen = {
  title: 'Endings',
  enter,
  leave: stop,
  View: EndingsScreen,
};
