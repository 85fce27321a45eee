// Setting up a position by hand.

import { Chip } from '../board/drawing';
import { describePiece, SIDES, type Piece, type Position, type Side } from '../board/model';
import { askBoard, RULE_SETS } from '../verbs';
import { h, type View } from '../view/dom';
import { announce } from '../view/notices';
import { Button, Card, Choice, Row, Select } from '../view/widgets';

type Brush = Omit<Piece, 'square'>;

const BLACK_MAN: Brush = { side: 'black', king: false };
const BRUSHES: Brush[] = [
  BLACK_MAN,
  { side: 'black', king: true },
  { side: 'white', king: false },
  { side: 'white', king: true },
];

export class Setup {
  pieces: Piece[];
  turn: Side;
  brush = BLACK_MAN;

  constructor(
    public rules: string,
    position: Position,
  ) {
    this.pieces = position.pieces;
    this.turn = position.turn;
  }

  get fen(): string {
    const list = (of: Side): string =>
      this.pieces
        .filter(({ side }) => side === of)
        .map(({ square, king }) => `${king ? 'K' : ''}${square}`)
        .join();
    return `${this.turn === 'black' ? 'B' : 'W'}:W${list('white')}:B${list('black')}`;
  }

  /** Puts the chosen piece on a square, or takes it off if it is there. */
  paint(square: number): void {
    const old = this.pieces.find((piece) => piece.square === square);
    const piece =
      old?.side === this.brush.side && old.king === this.brush.king
        ? undefined
        : { ...this.brush, square };
    this.pieces = [...this.pieces.filter((each) => each !== old), ...(piece ? [piece] : [])];
    announce(`${describePiece(piece)}.`);
  }

  async reset(): Promise<void> {
    ({ pieces: this.pieces, turn: this.turn } = await askBoard({ rules: this.rules, moves: [] }));
  }
}

export function SetupPanel({
  setup,
  onDone,
  onCancel,
}: {
  setup: Setup;
  onDone: () => unknown;
  onCancel: () => unknown;
}): View {
  return (
    <Card title="Set up a position">
      <div class="row tight brushes" role="group" aria-label="Piece to place">
        {BRUSHES.map((brush) => (
          <Button
            nextStep
            label={describePiece({ ...brush, square: 0 })}
            pressed={brush === setup.brush}
            onclick={() => (setup.brush = brush)}
          >
            <Chip {...brush} />
          </Button>
        ))}
      </div>
      <p class="soft">Pick a piece, then tap its squares. Tap a square again to empty it.</p>
      <Row>
        <Button onclick={() => (setup.pieces = [])}>Empty board</Button>
        <Button onclick={() => setup.reset()}>Starting position</Button>
      </Row>
      <Row>
        <Choice
          label="To move"
          options={SIDES}
          value={setup.turn}
          onchange={(side) => (setup.turn = side)}
        />
        <Select
          label="Rules"
          options={RULE_SETS}
          value={setup.rules}
          onchange={(rules) => (setup.rules = rules)}
        />
      </Row>
      <Row>
        <Button onclick={onCancel}>Cancel</Button>
        <Button look="primary" onclick={onDone}>
          Analyse it
        </Button>
      </Row>
    </Card>
  );
}
