// Five positions, each with the question of who has the last move.

import { Board } from '../board/board';
import { Chip } from '../board/drawing';
import { sideName, SIDES, type Side } from '../board/model';
import { Stage } from '../board/stage';
import { askLastMove, explainLastMove, type LastMove } from '../study/last_move';
import { askPosition } from '../verbs';
import { h, type View } from '../view/dom';
import { announce } from '../view/notices';
import { Button, Card, Message, Meter, Row } from '../view/widgets';

const QUESTIONS = 5;

const board = new Board({ canMove: () => false, onMove: () => undefined });
let number = 1;
let right = 0;
let truth: LastMove | undefined;
let feedback: { text: string; correct: boolean } | undefined;

async function pose(question: number): Promise<void> {
  const line = { rules: 'pool', fen: await askPosition('last-move', { men: question }), moves: [] };
  [truth] = await Promise.all([askLastMove(line), board.show(line)]);
  board.bottom = board.position?.turn ?? 'white';
  number = question;
  feedback = undefined;
}

export function startQuiz(): Promise<void> {
  right = 0;
  return pose(1);
}

function answer(side: Side): void {
  if (!truth || !board.position) return;
  const correct = side === truth.holder;
  right += Number(correct);
  feedback = {
    correct,
    text: `${correct ? 'Right.' : 'No.'} ${explainLastMove(truth, board.position.turn)}`,
  };
  announce(feedback.text);
}

function Question(): View {
  return [
    <p>{`${sideName(board.position?.turn ?? 'black')} is to move. If no men are traded, who has the last move?`}</p>,
    <Row>
      {SIDES.map(([side, name]) => (
        <Button nextStep onclick={() => answer(side)}>
          <Chip side={side} />
          {name}
        </Button>
      ))}
    </Row>,
    <p class="soft">
      Count the men of both colours in the four columns that start in the mover's back row. If it is
      odd, the mover has it.
    </p>,
  ];
}

export function QuizView({ children }: { children?: View }): View {
  const finished = number === QUESTIONS;
  return (
    <Stage board={board} rings={feedback && truth?.counted} tinted={feedback && truth?.system}>
      <Card title={`Question ${number} of ${QUESTIONS}`}>
        {!feedback && <Question />}
        {feedback && [
          <Message tone={feedback.correct ? 'good' : 'bad'}>{feedback.text}</Message>,
          finished && <strong>{`You got ${right} of ${QUESTIONS}.`}</strong>,
          <Button
            look="primary"
            nextStep
            onclick={() => (finished ? startQuiz() : pose(number + 1))}
          >
            {finished ? 'Another quiz' : 'Next question'}
          </Button>,
        ]}
        <Meter label="Questions answered" done={number - Number(!feedback)} total={QUESTIONS} />
      </Card>
      <Row>{children}</Row>
    </Stage>
  );
}
