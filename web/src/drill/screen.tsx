// What is due and what is mastered, and the way into a lesson.

import { SIDES, type Side } from '../board/model';
import type { Screen } from '../shell/screen';
import { h, type View } from '../view/dom';
import { printHtml } from '../view/files';
import { Job, run } from '../view/loop';
import { notify } from '../view/notices';
import {
  Button,
  Card,
  Choice,
  dateAndTime,
  Meter,
  Row,
  Select,
  type Options,
} from '../view/widgets';
import { askPlan, askPuzzleSheet, listDecks, WHOLE_BOOK, type Mode, type Plan } from './decks';
import { forgetReviews } from './history';
import { Session } from './session';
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

let decks = [WHOLE_BOOK];
let deck = WHOLE_BOOK;
let side: Side | undefined;
let plan: Plan | undefined;
let lesson: { session: Session; mode: Mode } | undefined;
const planning = new Job();

async function recount(): Promise<void> {
  lesson?.session.work.stop();
  lesson = plan = undefined;
  plan = await planning.start((signal) => askPlan(deck, side, signal));
}

async function nextLesson(mode: Mode): Promise<void> {
  plan = await planning.start((signal) => askPlan(deck, side, signal, mode));
  const [next] = plan.lessons;
  lesson = next && { session: new Session(next), mode };
  const session = lesson?.session;
  scrollTo(0, 0);
  if (session) run(() => (session.lesson.watch ? session.watch(0) : session.recall()));
  else notify(NOTHING_LEFT[mode]);
}

function chooseDeck(id: string): Promise<void> {
  deck = decks.find((each) => each.id === id) ?? WHOLE_BOOK;
  return recount();
}

function chooseSide(chosen: Side | undefined): Promise<void> {
  side = chosen;
  return recount();
}

function Standing(): View {
  const { counts, next_due: nextDue } = plan ?? {};
  const when = nextDue && dateAndTime(1000 * nextDue);
  return [
    <dl class="tallies" aria-busy={planning.running}>
      {TALLIES.map(([name, label]) => (
        <div>
          <dt>{label}</dt>
          <dd>{counts?.[name] ?? '–'}</dd>
        </div>
      ))}
    </dl>,
    <Meter label="Positions mastered" done={counts?.mastered ?? 0} total={counts?.total ?? 0} />,
    when && !counts?.due && <p class="soft">{`The next review falls due on ${when}.`}</p>,
  ];
}

function Overview(): View {
  const counts = plan?.counts;
  return (
    <div class="sheet cards">
      <Card title="Today's drill">
        <Select
          label="What to drill"
          options={decks.map(({ id, name }) => [id, name] as const)}
          value={deck.id}
          onchange={chooseDeck}
        />
        <Choice label="From which side" options={EITHER_SIDE} value={side} onchange={chooseSide} />
        <Standing />
        <Button look="primary" nextStep disabled={!counts} onclick={() => nextLesson('due')}>
          {counts?.due ? 'Review what is due' : 'Learn a new line'}
        </Button>
        <Row>
          <Button
            disabled={!counts?.mistakes}
            onclick={() => nextLesson('mistakes')}
          >{`Mistakes only${counts?.mistakes ? ` (${counts.mistakes})` : ''}`}</Button>
          <Button
            disabled={!counts || counts.total === counts.new}
            onclick={() => nextLesson('ahead')}
          >
            Practise ahead
          </Button>
        </Row>
        {deck.id === 'puzzles' && (
          <Button onclick={async () => printHtml(await askPuzzleSheet())}>
            Print a sheet of puzzles
          </Button>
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

function view(): View {
  const current = lesson;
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
  lesson = undefined;
  forgetReviews();
  decks = await listDecks();
  await chooseDeck(given.get('deck') ?? deck.id);
}

export const drillScreen: Screen = {
  title: 'Drill',
  enter,
  leave: () => {
    planning.stop();
    lesson?.session.work.stop();
  },
  refresh: () => (lesson ? forgetReviews() : enter(new URLSearchParams())),
  view,
};
