// The two ways for three kings to catch one, each as a line to step through.

import { Board } from '../board/board';
import { moveNumber, spell, squaresOf } from '../board/model';
import { Stage, steppingThrough } from '../board/stage';
import { h, type View } from '../view/dom';
import { announce } from '../view/notices';
import { Button, Card, Row } from '../view/widgets';

export interface Method {
  title: string;
  fen: string;
  introduction: string;
  moves: [move: string, remark: string][];
}

export const SPECIAL_FEN = 'B:WK2,K22,K31:BK21';

export const OLD_METHOD: Method = {
  title: 'The Old method',
  fen: 'B:WK10,K11,K23:BK31',
  introduction:
    "First form Petroff's triangle: one king on the long diagonal and one on each half of the double line. The win from here takes four counts, so the triangle must stand by the count of eight.",
  moves: [
    ['31-13', 'The lone king has only the short diagonals by the edge.'],
    ['23-16', 'The point of the triangle moves, and sets the trap.'],
    ['13-31', 'The lone king goes back: it has nothing better.'],
    ['10-24', 'The first pitch. The capture is compulsory.'],
    ['31x20', 'The king on 16 is safe for now, since 11 stands behind it.'],
    ['11-2', 'The second pitch: the prop steps away.'],
    ['20x11', 'Each capture costs a count. That is why this method is the slower.'],
    ['2x16', 'The last king takes the lone king.'],
  ],
};

export const NEW_METHOD: Method = {
  title: 'The New method',
  fen: SPECIAL_FEN,
  introduction:
    "From the book's position the triangle comes too late. Archie Waters's way saves a count by giving two kings in a single capture.",
  moves: [
    ['21-14', 'The lone king takes the double line, its best refuge.'],
    [
      '31-26',
      'One king keeps the long diagonal throughout. The others start to take squares away.',
    ],
    ['14-32', 'The lone king runs to the double corner.'],
    ['26-19', 'White takes one half of the double line.'],
    ['32-5', 'The lone king keeps to the other half.'],
    ['22-15', 'A step along the long diagonal, to where the traps will be sprung.'],
    ['5-14', 'Staying at either end would lose sooner.'],
    ['2-13', 'The third king joins in, and the double line is no longer safe.'],
    ['14-7', 'So the lone king leaves it.'],
    ['19-23', 'White shuts the way back.'],
    ['7-2', "One of several tries. The book's chart of the Special has the others."],
    ['13-31', 'This king goes where it will make the last capture.'],
    ['2-13', 'The lone king is running short of squares.'],
    ['15-24', 'The trap is set.'],
    ['13-2', 'Nothing else lasts longer.'],
    ['23-16', 'One pitch offers two kings.'],
    ['2x20x27', 'Both must be taken, and the whole capture is one count.'],
    ['31x24', 'Caught, with counts to spare.'],
  ],
};

const board = new Board({ canMove: () => false, onMove: () => undefined });
let method = OLD_METHOD;

function remarkAt(plies: number): string {
  const step = method.moves[plies - 1];
  return step
    ? `${moveNumber(plies - 1)} ${spell(board.position, step[0])}. ${step[1]}`
    : method.introduction;
}

export async function showMethod(shown: Method, plies = 0): Promise<void> {
  method = shown;
  await board.show({
    rules: 'pool',
    fen: method.fen,
    moves: method.moves.slice(0, plies).map(([move]) => move),
  });
  announce(remarkAt(plies));
}

export function MethodView({
  onTry,
  children,
}: {
  onTry: (fen: string) => unknown;
  children?: View;
}): View {
  const plies = board.line.moves.length;
  const next = method.moves[plies]?.[0];
  const stepping = steppingThrough(plies, method.moves.length, (wanted) =>
    showMethod(method, wanted),
  );
  return (
    <Stage
      board={board}
      stepping={stepping}
      arrows={next ? [{ route: squaresOf(next), kind: 'other' }] : []}
    >
      <Card>
        <div class="heading">
          <h2>{method.title}</h2>
          <Button look="primary" nextStep onclick={stepping.forward ?? (() => onTry(method.fen))}>
            {next ? 'Next move' : 'Try it yourself'}
          </Button>
        </div>
        <p>{remarkAt(plies)}</p>
      </Card>
      <Row>{children}</Row>
    </Stage>
  );
}
