import type { ComponentChildren } from 'preact';
import { BoardLayout, steppingThrough } from '../board/layout';
import { moveNumber, sideName, squaresOf, withSquareNames } from '../board/model';
import type { Lesson } from '../contract';
import { drawingOf } from '../study/demonstration';
import { Terms } from '../study/glossary';
import { Button, IconButton, Message, ProgressBar } from '../view/widgets';
import { answerTerm, giveHint, recall, showWhy, stepOf, watch, type Session } from './session';

const QUESTIONS: Record<Lesson['kind'], string> = {
  line: 'Play the move from memory.',
  cook: 'Play the cook.',
  avoid: 'Find the move that avoids the trap.',
  puzzle: 'Find the best move.',
  mistake: 'Find a better move than you played.',
};

interface SessionProps {
  session: Session;
  /** The label of the button that leads on. */
  next: string;
  onNext: () => unknown;
  onStop: () => unknown;
}

function Watching({ session }: SessionProps): ComponentChildren {
  const { index, lesson, board } = session;
  const played = lesson.steps[index - 1];
  const ply = (((board.position?.ply ?? 0) + board.line.moves.length) % 2) + index - 1;
  if (!played) return <p>This line is new. Watch it first, and notice the ideas.</p>;
  return (
    <>
      <p>
        <strong>{`${moveNumber(ply)} ${withSquareNames(board.position, played.move)}`}</strong>
        {played.note && ` ${played.note}`}
      </p>
      <Terms terms={played.terms} board={board} />
    </>
  );
}

function TermQuestion({ session }: SessionProps): ComponentChildren {
  const step = stepOf(session);
  return (
    <>
      <strong>{`What is the idea of ${withSquareNames(session.board.position, step?.move ?? '')} called?`}</strong>
      <div class="pairs" role="group" aria-label="Ideas">
        {step?.term_card?.choices.map((term) => (
          <Button
            nextStep
            disabled={session.work.running}
            onClick={() => answerTerm(session, term)}
          >
            {term}
          </Button>
        ))}
      </div>
    </>
  );
}

function Done({ session }: SessionProps): ComponentChildren {
  const answers = Object.values(session.firstAnswers);
  const { reason } = session.lesson;
  return (
    <>
      {reason && <p class="remark">{reason.text}</p>}
      {reason?.term && <Terms terms={[reason.term]} board={session.board} />}
      <strong>{`Done: ${answers.filter(Boolean).length} of ${answers.length} right first time. Your progress is saved.`}</strong>
    </>
  );
}

function Actions({ session, next, onNext }: SessionProps): ComponentChildren {
  const { phase, index, lesson, hints } = session;
  const atEnd = index === lesson.steps.length;
  if (phase === 'watching') {
    return (
      <>
        <Button
          look={atEnd ? undefined : 'primary'}
          nextStep
          onClick={() => watch(session, atEnd ? 0 : index + 1)}
        >
          {atEnd ? 'Watch again' : 'Next move'}
        </Button>
        <Button look={atEnd ? 'primary' : undefined} onClick={() => recall(session)}>
          From memory
        </Button>
      </>
    );
  }
  if (phase === 'done') {
    return (
      <>
        {Boolean(lesson.reason?.line.length) && (
          <Button onClick={() => showWhy(session)}>Show why</Button>
        )}
        <Button look="primary" nextStep once onClick={onNext}>
          {next}
        </Button>
      </>
    );
  }
  return (
    <Button
      icon="hint"
      nextStep={phase !== 'asking term'}
      disabled={phase !== 'asking move' || hints > 1}
      onClick={() => giveHint(session)}
    >
      {hints === 1 ? 'Show the move' : 'Hint'}
    </Button>
  );
}

export function SessionView(props: SessionProps): ComponentChildren {
  const { session } = props;
  const { lesson, phase, hints, feedback, index, shown } = session;
  const route = squaresOf(stepOf(session)?.move ?? '');
  const asking = phase === 'asking move';
  const question = stepOf(session)?.card?.only
    ? 'You went wrong here. Find the move that the coach gave.'
    : QUESTIONS[lesson.kind];
  const said = feedback && <Message tone={feedback.tone}>{feedback.text}</Message>;
  return (
    <BoardLayout
      board={session.board}
      stepping={
        phase === 'watching'
          ? steppingThrough(index, lesson.steps.length, (plies) => watch(session, plies))
          : undefined
      }
      arrows={asking && hints > 1 ? [{ route, kind: 'best' }] : []}
      rings={asking && hints === 1 ? route.slice(0, 1) : []}
      {...(shown && drawingOf(shown))}
      actions={
        <>
          <IconButton icon="back" label="Stop for now" onClick={props.onStop} />
          <Actions {...props} />
        </>
      }
    >
      {phase === 'watching' && <Watching {...props} />}
      {(asking || phase === 'playing') && said}
      {(asking || phase === 'playing') && <strong>{asking ? question : 'Watch the board…'}</strong>}
      {phase === 'asking term' && <TermQuestion {...props} />}
      {phase === 'done' && <Done {...props} />}
      {(phase === 'asking term' || phase === 'done') && said}
      <ProgressBar label="Moves of the line" done={index} total={lesson.steps.length} />
      <p class="soft">{`${lesson.title}. You have ${sideName(lesson.side)}.`}</p>
    </BoardLayout>
  );
}
