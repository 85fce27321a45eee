// One lesson: watched if it is new, then played from memory, and then explained.

import { createBoard, showLine, type Board } from '../board/board';
import { withSquareNames } from '../board/model';
import type { Answer, Args, Lesson, LessonStep } from '../contract';
import { calmMotion } from '../shell/settings';
import {
  canPlayOut,
  createDemonstration,
  playOut,
  showMoves,
  type Demonstration,
} from '../study/demonstration';
import { askLast } from '../verbs';
import { reactive } from '../view/state';
import { pause, Task } from '../view/tasks';
import { announce } from '../view/toast';
import type { Tone } from '../view/widgets';
import { addReview } from './history';
import { nowInSeconds } from './keeping';

const STEP_MILLISECONDS = 450;

/** How far a lesson has got, which is enough to take it up again. */
export interface LessonPlace {
  readonly lesson: Lesson;
  phase: 'watching' | 'playing' | 'asking move' | 'asking term' | 'done';
  /** Of the step that is next to be played, or whose term is being asked. */
  index: number;
  /** 1 rings the piece; 2 shows the move. */
  hints: number;
  /** By card: whether the first answer was good. */
  firstAnswers: Record<string, boolean>;
}

export interface Session extends LessonPlace {
  readonly work: Task;
  readonly board: Board;
  feedback: { text: string; tone: Tone } | undefined;
  /** The line that says why, once the pupil has asked to see it. */
  shown: Demonstration | undefined;
}

export function startOf(lesson: Lesson): LessonPlace {
  return {
    lesson,
    phase: lesson.watch ? 'watching' : 'playing',
    index: 0,
    hints: 0,
    firstAnswers: {},
  };
}

export function createSession(place: LessonPlace): Session {
  const board = createBoard({
    canMove: () => session.phase === 'asking move' && !session.work.running,
    onMove: (move) => session.work.start((signal) => answerMove(session, move, signal)),
  });
  board.bottom = place.lesson.side;
  const session: Session = reactive<Session>({
    ...place,
    board,
    work: new Task(),
    feedback: undefined,
    shown: undefined,
  });
  return session;
}

export async function resume(session: Session): Promise<void> {
  const { phase, index } = session;
  if (phase === 'watching') await watch(session, index);
  else if (phase === 'asking term') await showSteps(session, index + 1);
  else await session.work.start((signal) => playOnFrom(session, index, signal));
}

export function stopSession(session: Session | undefined): void {
  session?.work.stop();
  session?.shown?.playing.stop();
}

export function stepOf({ lesson, index }: Session): LessonStep | undefined {
  return lesson.steps[index];
}

function showSteps({ board, lesson }: Session, plies: number): Promise<unknown> {
  const { rules, fen, steps } = lesson;
  return showLine(board, { rules, fen, moves: steps.slice(0, plies).map(({ move }) => move) });
}

export async function watch(session: Session, plies: number): Promise<void> {
  session.work.stop();
  Object.assign(session, { phase: 'watching', index: plies });
  await showSteps(session, plies);
  const { terms = [], note } = session.lesson.steps[plies - 1] ?? {};
  if (terms.length || note) announce(`${terms.join(', ')}. ${note ?? ''}`);
}

export function recall(session: Session): Promise<void> {
  session.feedback = undefined;
  return session.work.start((signal) => playOnFrom(session, 0, signal));
}

function say(session: Session, text: string, tone: Tone): void {
  session.feedback = { text, tone };
  announce(text);
}

export function giveHint(session: Session): void {
  const move = withSquareNames(session.board.position, stepOf(session)?.move ?? '');
  const piece = move.split(/[-x]/)[0] ?? '';
  say(session, ++session.hints > 1 ? `Play ${move}.` : `Move the piece on ${piece}.`, 'plain');
}

/** Only a card's first answer counts towards its schedule. */
async function mark(
  session: Session,
  answer: Args<'drill answer'>,
  signal: AbortSignal,
): Promise<Answer<'drill answer'>> {
  const marking = await askLast('drill answer', { now: nowInSeconds(), ...answer }, { signal });
  if (!(answer.card in session.firstAnswers)) {
    const good = marking.outcome !== 'wrong' && !answer.hint;
    addReview(marking.review);
    session.firstAnswers = { ...session.firstAnswers, [answer.card]: good };
  }
  return marking;
}

export function answerTerm(session: Session, given: string): Promise<void> {
  return session.work.start(async (signal) => {
    const card = stepOf(session)?.term_card;
    if (!card) return;
    const { outcome } = await mark(
      session,
      { card: card.key, expected: card.answer, given },
      signal,
    );
    if (outcome === 'wrong') say(session, `No: the idea is "${card.answer}".`, 'bad');
    else say(session, `Right: "${given}".`, 'good');
    await playOnFrom(session, session.index + 1, signal);
  });
}

async function answerMove(session: Session, given: string, signal: AbortSignal): Promise<void> {
  const step = stepOf(session);
  if (!step?.card) return;
  const { key: card, cook, only } = step.card;
  const answer = { card, cook, only, expected: step.move, given, hint: session.hints > 0 };
  const { outcome, replay } = await mark(session, answer, signal);
  const tried = withSquareNames(session.board.position, given);
  const expected = withSquareNames(session.board.position, step.move);
  if (outcome === 'wrong') {
    session.hints = 2;
    say(session, `Not ${tried}. The move is ${expected}: play it now.`, 'bad');
  } else if (replay) {
    const isPuzzle = session.lesson.kind === 'puzzle';
    const words = isPuzzle
      ? 'may do, but it is not the solution. Try again'
      : 'is sound too, but now find the cook';
    say(session, `${tried} ${words}.`, 'plain');
  } else {
    const idea = step.terms.length && !step.term_card ? `: ${step.terms.join(', ')}` : '';
    const other = `${tried} is as sound. This line goes on with ${expected}.`;
    say(session, outcome === 'right' ? `Right, ${expected}${idea}.` : other, 'good');
    await playOnFrom(session, session.index, signal, true);
  }
}

/** Plays the moves that are not asked for, up to the next question. */
async function playOnFrom(
  session: Session,
  index: number,
  signal: AbortSignal,
  answered = false,
): Promise<void> {
  if (index !== session.index) session.hints = 0;
  Object.assign(session, { phase: 'playing', index });
  if (!answered) await showSteps(session, index);
  const step = stepOf(session);
  if (!step || (step.card && !answered)) {
    session.phase = step ? 'asking move' : 'done';
    announce(
      step ? 'Your move.' : `That is the end of the line. ${session.lesson.reason?.text ?? ''}`,
    );
    return;
  }
  await pause(answered || calmMotion() ? 0 : STEP_MILLISECONDS, signal);
  if (!step.term_card) return playOnFrom(session, index + 1, signal);
  await showSteps(session, index + 1);
  session.phase = 'asking term';
  announce('What is the idea of that move called?');
}

export async function showWhy(session: Session): Promise<void> {
  const { board, lesson } = session;
  if (!lesson.reason) return;
  const shown = (session.shown ??= createDemonstration(board, lesson.rules, lesson.reason));
  if (shown.at === 0 || !canPlayOut(shown)) await showMoves(shown, 0);
  await playOut(shown);
}
