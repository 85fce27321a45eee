// Where the squares are drawn, in a board of 800 by 800.

export const SQUARE_SIZE = 100;
export const SQUARES = Array.from({ length: 32 }, (_, index) => index + 1);

export interface Point {
  x: number;
  y: number;
}

export interface Facing {
  /** Squares 1 to 4 are at the bottom. */
  turned: boolean;
  mirrored: boolean;
}

export function centreOf(square: number, { turned, mirrored }: Facing): Point {
  const row = Math.floor((square - 1) / 4);
  const column = 2 * ((square - 1) % 4) + 1 - (row % 2);
  return {
    x: ((turned === mirrored ? column : 7 - column) + 0.5) * SQUARE_SIZE,
    y: ((turned ? 7 - row : row) + 0.5) * SQUARE_SIZE,
  };
}

export function squareAt(point: Point, facing: Facing): number | undefined {
  return SQUARES.find((square) => {
    const { x, y } = centreOf(square, facing);
    return Math.max(Math.abs(x - point.x), Math.abs(y - point.y)) <= SQUARE_SIZE / 2;
  });
}

/** The square that an arrow key leads to. Up and down zigzag, since only dark squares are visited. */
export function squareTowards(square: number, key: string, facing: Facing): number | undefined {
  const { x, y } = centreOf(square, facing);
  const zigzag = Math.floor(x / SQUARE_SIZE) % 2 ? x - SQUARE_SIZE : x + SQUARE_SIZE;
  const targets: Record<string, Point> = {
    ArrowLeft: { x: x - 2 * SQUARE_SIZE, y },
    ArrowRight: { x: x + 2 * SQUARE_SIZE, y },
    ArrowUp: { x: zigzag, y: y - SQUARE_SIZE },
    ArrowDown: { x: zigzag, y: y + SQUARE_SIZE },
  };
  const target = targets[key];
  return target && (squareAt(target, facing) ?? square);
}
