// The rules in two minutes: a few positions, each with one move to make.

import { Board } from '../board/board';
import { extended } from '../board/model';
import { Stage } from '../board/stage';
import { goTo, type Screen } from '../shell/screen';
import { changeSettings } from '../shell/settings';
import { h, type View } from '../view/dom';
import { announce } from '../view/notices';
import { Button, Card, Message, Meter } from '../view/widgets';

interface Step {
  title: string;
  fen?: string;
  task: string;
  afterwards: string;
}

const FIRST_STEP: Step = {
  title: 'Moving',
  task: 'The red men are called Black, and they move first. A man steps one square forward, on a slant. Tap a man in your front row, then a dot.',
  afterwards: 'That is a move. You can also drag a man, or type a move such as 11-15.',
};

const STEPS: Step[] = [
  FIRST_STEP,
  {
    title: 'Capturing',
    fen: 'B:W18,30,31:B3,8,14',
    task: 'You capture by jumping over a piece to the empty square behind it. If you can capture, you must. Take the white man.',
    afterwards: 'The man that you jumped leaves the board.',
  },
  {
    title: 'Backward, and on again',
    fen: 'B:W15,16,31:B2,18',
    task: 'A man may capture backward too, and must go on jumping while it can. Take two men in one move.',
    afterwards: 'Back, then forward: both jumps are one move.',
  },
  {
    title: 'Your choice',
    fen: 'B:W14,15,24,29:B4,10',
    task: 'With more than one capture you may pick any, long or short. Take one man here, or two.',
    afterwards: 'Either was allowed. Take whichever suits you, but finish the one that you start.',
  },
  {
    title: 'Crowning',
    fen: 'B:W12,20:B1,26',
    task: 'A man that ends its move on the far row becomes a king. Step your leading man onto that row.',
    afterwards: 'A king wears a crown here. On a real board it is two men, stacked.',
  },
  {
    title: 'The king',
    fen: 'B:W18,28:BK4',
    task: 'A king slides any distance along a slant, either way, and captures from afar. Take the man on the long line.',
    afterwards: 'A king may land on any free square beyond, unless it can go on capturing.',
  },
  {
    title: 'Winning',
    fen: 'B:W26,27:B22',
    task: 'You win when your opponent has no move. Take both men. Yours only passes through the far row, so it stays a man.',
    afterwards:
      'You have won. One more rule: three kings must catch a lone king before its 13th move, or the game is drawn.',
  },
];

let index = 0;

const board: Board = new Board({
  canMove: () => !board.line.moves.length,
  onMove: async (move) => {
    await board.show(extended(board.line, move));
    announce(STEPS[index]?.afterwards ?? '');
  },
});

async function showStep(wanted: number): Promise<void> {
  index = wanted;
  board.bottom = 'black';
  await board.show({ rules: 'pool', fen: STEPS[index]?.fen, moves: [] });
  announce(STEPS[index]?.task ?? '');
}

function view(): View {
  const { title, task, afterwards } = STEPS[index] ?? FIRST_STEP;
  const moved = !board.loading && board.line.moves.length > 0;
  const isLast = index === STEPS.length - 1;
  return (
    <Stage board={board}>
      <Card>
        <div class="heading">
          <h2>{title}</h2>
          <Button
            look={moved ? 'primary' : undefined}
            onclick={() => (isLast ? goTo('play') : showStep(index + 1))}
          >
            {isLast ? 'Play a game' : 'Next'}
          </Button>
        </div>
        {moved ? <Message tone="good">{afterwards}</Message> : <p>{task}</p>}
        <Meter label="Steps done" done={index + Number(moved)} total={STEPS.length} />
        <div class="heading">
          <span class="soft">{`Step ${index + 1} of ${STEPS.length}`}</span>
          <Button disabled={!index && !moved} onclick={() => showStep(moved ? index : index - 1)}>
            {moved ? 'Again' : 'Back'}
          </Button>
        </div>
      </Card>
    </Stage>
  );
}

export const lessonScreen: Screen = {
  title: 'The rules in two minutes',
  enter: () => Promise.all([showStep(0), changeSettings({ lessonOffered: true })]),
  view,
};
