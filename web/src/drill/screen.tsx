// What is due and what is mastered, and the way into a lesson.

import { effect } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { SIDES } from '../board/model';
import type { Side } from '../contract';
import { loadPlace, savePlace } from '../shell/place';
import type { Screen } from '../shell/screen';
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
  ProgressBar,
  Row,
  Select,
  type Options,
} from '../view/widgets';
import {
  askPlan,
  askPuzzleSheet,
  listDecks,
  WHOLE_BOOK,
  type Deck,
  type DrillPlan,
  type Mode,
} from './decks';
import { forgetReviews } from './history';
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
  lesson: { session: Session; mode: Mode } | undefined;
}

const state = reactive<DrillState>({
  decks: [WHOLE_BOOK],
  deck: WHOLE_BOOK,
  side: undefined,
  plan: undefined,
  lesson: undefined,
});
const planning = new Task();

interface DrillPlace {
  deck: string;
  side: Side;
  mode: Mode;
  lesson: LessonPlace;
}

effect(() => {
  const { deck, side, lesson: current, decks } = state;
  if (decks.length === 1) return;
  const { lesson, phase, index, hints, firstAnswers } = current?.session ?? {};
  savePlace('drill', {
    deck: deck.id,
    side,
    mode: current?.mode,
    lesson: lesson && { lesson, phase, index, hints, firstAnswers },
  });
});

function begin(place: LessonPlace, mode: Mode): void {
  stopSession(state.lesson?.session);
  const session = createSession(place);
  state.lesson = { session, mode };
  run(() => resume(session));
}

async function recount(): Promise<void> {
  stopSession(state.lesson?.session);
  state.lesson = state.plan = undefined;
  state.plan = await planning.start((signal) => askPlan(state.deck, state.side, signal));
}

async function nextLesson(mode: Mode): Promise<void> {
  state.plan = await planning.start((signal) => askPlan(state.deck, state.side, signal, mode));
  const [next] = state.plan.lessons;
  if (next) {
    begin(startOf(next), mode);
    return;
  }
  stopSession(state.lesson?.session);
  state.lesson = undefined;
  notify(NOTHING_LEFT[mode]);
}

function chooseDeck(id: string): Promise<void> {
  state.deck = state.decks.find((each) => each.id === id) ?? WHOLE_BOOK;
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
      await enter(new URLSearchParams());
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

function Overview(): ComponentChildren {
  const counts = state.plan?.counts;
  return (
    <div class="sheet cards">
      <Card title="Today's drill">
        <Select
          label="What to drill"
          options={state.decks.map(({ id, name }) => [id, name] as const)}
          value={state.deck.id}
          onChange={chooseDeck}
        />
        <Choice
          label="From which side"
          options={EITHER_SIDE}
          value={state.side}
          onChange={chooseSide}
        />
        <Button look="primary" nextStep disabled={!counts} onClick={() => nextLesson('due')}>
          {counts?.due ? 'Review what is due' : 'Learn a new line'}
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
        {state.deck.id === 'puzzles' && (
          <Button onClick={async () => printHtml(await askPuzzleSheet())}>
            Print a sheet of puzzles
          </Button>
        )}
        {state.deck.remove && (
          <Button onClick={() => offerRemoval(state.deck)}>Remove this deck</Button>
        )}
      </Card>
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
  const current = state.lesson;
  return (
    <div key={String(Boolean(current))}>
      {current ? (
        <SessionView
          session={current.session}
          onNext={() => nextLesson(current.mode)}
          onStop={recount}
        />
      ) : (
        <Overview />
      )}
    </div>
  );
}

async function enter(given: URLSearchParams): Promise<void> {
  const { deck = WHOLE_BOOK.id, side, mode, lesson } = loadPlace<DrillPlace>('drill');
  forgetReviews();
  const decks = await listDecks();
  const id = given.get('deck') ?? deck;
  Object.assign(state, {
    decks,
    // The side that was chosen before might hide all of a deck that is handed over.
    side: given.has('deck') ? SIDES.find(([each]) => each === given.get('side'))?.[0] : side,
    deck: decks.find((each) => each.id === id) ?? WHOLE_BOOK,
  });
  if (lesson && mode && !given.has('deck')) return begin(lesson, mode);
  await recount();
  if (given.has('start')) await nextLesson('due');
}

export const drillScreen: Screen = {
  title: 'Drill',
  enter,
  leave: () => {
    planning.stop();
    stopSession(state.lesson?.session);
  },
  refresh: () => (state.lesson ? forgetReviews() : enter(new URLSearchParams())),
  View: DrillScreen,
};
