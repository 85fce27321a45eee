// The board as a control: tapped, dragged on, or worked by keyboard.

import type { ComponentChildren } from 'preact';
import { settings } from '../shell/settings';
import { run } from '../view/tasks';
import { classes } from '../view/widgets';
import {
  acceptsMoves,
  candidateRoutes,
  facingOf,
  holdsOwnPiece,
  HOP_MILLISECONDS,
  pickUp,
  putDown,
  selectSquare,
  type Board,
} from './board';
import { ArrowShape, PieceShape, placed, Tile, type Arrow } from './drawing';
import { centreOf, SQUARE_SIZE, squareAt, SQUARES, squareTowards, type Point } from './geometry';
import { describePiece, type Piece, type Position } from './model';

export interface Overlay {
  arrows?: Arrow[];
  /** Squares to ring. */
  rings?: readonly number[];
  /** Squares to tint, in place of the last move's. */
  tinted?: readonly number[];
  /** Drawn in place of the position's own, as while setting up. */
  pieces?: Piece[];
  /** Leaves the player to see where a piece can go. */
  unaided?: boolean;
}

const BOARD_SIZE = 8 * SQUARE_SIZE;
/** A finger that trembles less than this is tapping, not dragging. */
const DRAG_THRESHOLD = 0.4 * SQUARE_SIZE;

/** A click this soon after a pointer's release is the same tap. */
const CLICK_LAG_MILLISECONDS = 700;

let releasedAt = -Infinity;
let press: { square: number; start: Point; canDrag: boolean } | undefined;

export function routeTag(index: number): string {
  return String.fromCharCode('A'.charCodeAt(0) + index);
}

function pointOf(event: PointerEvent): Point {
  const box = (event.target as Element).closest('.board')?.getBoundingClientRect() ?? new DOMRect();
  const scale = BOARD_SIZE / box.width;
  return { x: (event.clientX - box.left) * scale, y: (event.clientY - box.top) * scale };
}

function onPress(board: Board, event: PointerEvent): void {
  const start = pointOf(event);
  const square = squareAt(start, facingOf(board));
  press = undefined;
  if (!square || event.button !== 0) return;
  press = {
    square,
    start,
    canDrag: acceptsMoves(board) && (holdsOwnPiece(board, square) || board.path.at(-1) === square),
  };
}

function onDrag(board: Board, event: PointerEvent): void {
  if (!press?.canDrag || !event.buttons) return;
  const point = pointOf(event);
  if (
    !board.dragged &&
    Math.hypot(point.x - press.start.x, point.y - press.start.y) < DRAG_THRESHOLD
  )
    return;
  if (board.path.at(-1) !== press.square) pickUp(board, press.square);
  if (!board.dragged) (event.currentTarget as Element).setPointerCapture(event.pointerId);
  board.dragged = point;
}

async function onRelease(board: Board, event: PointerEvent): Promise<void> {
  const pressed = press?.square;
  releasedAt = event.timeStamp;
  press = undefined;
  if (!pressed) return;
  const target = squareAt(pointOf(event), facingOf(board));
  if (!board.dragged) await selectSquare(board, pressed);
  else if (target && target !== pressed) await selectSquare(board, target, true);
  else board.dragged = undefined;
}

async function onKey(board: Board, event: KeyboardEvent): Promise<void> {
  const next = squareTowards(board.cursor, event.key, facingOf(board));
  if (next) {
    event.preventDefault();
    board.cursor = next;
    const picture = (event.target as Element).closest('.board');
    picture?.querySelector<SVGElement>(`[data-square="${next}"]`)?.focus();
  } else if (event.key === 'Enter' || event.key === ' ') {
    event.preventDefault();
    await selectSquare(board, board.cursor);
  } else if (event.key === 'Escape') putDown(board);
}

interface SquaresProps {
  board: Board;
  position: Position;
  overlay: Overlay;
}

function Squares({ board, position, overlay }: SquaresProps): ComponentChildren {
  const pieces = overlay.pieces ?? position.pieces;
  const recent = overlay.tinted ?? position.last?.route ?? [];
  const targets = new Set(
    overlay.unaided
      ? []
      : candidateRoutes(board).flatMap(({ route }) => [route[board.path.length], route.at(-1)]),
  );
  return SQUARES.map((square) => (
    <g
      class="square"
      data-square={square}
      role="button"
      tabindex={square === board.cursor ? 0 : -1}
      aria-label={`${position.labels[square - 1] ?? ''}, ${describePiece(pieces.find((piece) => piece.square === square))}`}
      aria-pressed={board.path.includes(square)}
      transform={placed(centreOf(square, facingOf(board)))}
      onFocus={() => (board.cursor = square)}
      // A screen reader's activation may come as a click with no pointer behind it.
      onClick={(event) =>
        event.timeStamp - releasedAt > CLICK_LAG_MILLISECONDS &&
        run(() => selectSquare(board, square))
      }
    >
      <Tile
        class={classes(
          'dark',
          recent.includes(square) && 'recent',
          board.path.includes(square) && 'picked',
        )}
      />
      {targets.has(square) && <circle class="target" r="16" />}
      <rect class="focus" x="-45" y="-45" width="90" height="90" />
    </g>
  ));
}

/** The pieces as they stand part of the way through a move: one has left, and some are jumped. */
function Pieces({ board, pieces }: { board: Board; pieces: Piece[] }): ComponentChildren {
  const flying = board.hop > 0 && !board.path.length ? board.position?.last : undefined;
  const route = flying?.route.slice(0, board.hop + 1) ?? board.path;
  const jumped = (flying ?? candidateRoutes(board)[0])?.victims.slice(0, route.length - 1) ?? [];
  const standing = flying?.pieces ?? pieces;
  const mover = standing.find(({ square }) => square === route[0]);
  const [to, from] = [route.at(-1), route.at(-2)].map((square) =>
    centreOf(square ?? 1, facingOf(board)),
  );
  const flight = flying &&
    from &&
    to && {
      '--from': `${from.x - to.x}px, ${from.y - to.y}px`,
      'animation-duration': `${HOP_MILLISECONDS}ms`,
    };
  return (
    <>
      {standing
        .filter((piece) => piece !== mover)
        .map((piece) => (
          <g
            key={piece.square}
            class={classes(jumped.includes(piece.square) && 'jumped')}
            transform={placed(centreOf(piece.square, facingOf(board)))}
          >
            <PieceShape {...piece} />
          </g>
        ))}
      {mover && to && (
        <g key={`mover ${board.hop}`} transform={placed(board.dragged ?? to)}>
          <g class={flight ? 'flying' : 'lifted'} style={flight ?? undefined}>
            <PieceShape {...mover} />
          </g>
        </g>
      )}
    </>
  );
}

function arrowsOf(board: Board, position: Position, overlay: Overlay): Arrow[] {
  if (board.choices.length)
    return board.choices.map(({ route }, index) => ({
      route,
      kind: index % 2 ? 'alternative' : 'best',
      tag: routeTag(index),
    }));
  const captures = board.refusal ? position.routes.filter(({ victims }) => victims.length) : [];
  if (captures.length) return captures.map(({ route }) => ({ route, kind: 'must' }));
  return board.hop || board.loading || board.path.length ? [] : (overlay.arrows ?? []);
}

export function BoardView({
  board,
  overlay,
}: {
  board: Board;
  overlay: Overlay;
}): ComponentChildren {
  const { position } = board;
  const facing = facingOf(board);
  if (!position) return <div class="board" />;
  const pieces = overlay.pieces ?? position.pieces;
  const stopDragging = (): void => {
    press = board.dragged = undefined;
  };
  return (
    <svg
      class={classes('board', acceptsMoves(board) && 'open')}
      viewBox={`0 0 ${BOARD_SIZE} ${BOARD_SIZE}`}
      role="group"
      aria-label="Board. Arrow keys go from square to square; Enter picks up and puts down."
      aria-busy={board.loading || board.hop > 0}
      data-fen={position.fen}
      onPointerDown={(event) => onPress(board, event)}
      onPointerMove={(event) => onDrag(board, event)}
      onPointerUp={(event) => run(() => onRelease(board, event))}
      onPointerCancel={stopDragging}
      onKeyDown={(event) => run(() => onKey(board, event))}
    >
      <Squares board={board} position={position} overlay={overlay} />
      <g class="picture" aria-hidden="true">
        <Pieces board={board} pieces={pieces} />
        {settings.numbers &&
          SQUARES.map((square) => (
            <text
              class="number"
              x="-48"
              y="-47"
              dy="0.76em"
              transform={placed(centreOf(square, facing))}
            >
              {position.labels[square - 1]}
            </text>
          ))}
        {overlay.rings?.map((square) => (
          <circle class="ring" r="43" transform={placed(centreOf(square, facing))} />
        ))}
        {arrowsOf(board, position, overlay).map((arrow) => (
          <ArrowShape arrow={arrow} facing={facing} />
        ))}
      </g>
    </svg>
  );
}
