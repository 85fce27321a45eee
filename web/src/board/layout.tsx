// The layout of every screen that has a board: the board and its controls, and a panel beside or below.

import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button, classes, Form, IconButton, Row } from '../view/widgets';
import { flip, playMove, typeMove, type Board } from './board';
import { PieceIcon } from './drawing';
import { describeStanding, withSquareNames } from './model';
import { BoardView, routeTag, type Overlay } from './view';

/** Steps through a line. A direction that is left out is not possible from here. */
export interface Stepping {
  first?: () => unknown;
  back?: () => unknown;
  forward?: () => unknown;
  last?: () => unknown;
}

/** For a line with no branches, shown after `at` of its moves. */
export function steppingThrough(
  at: number,
  length: number,
  show: (plies: number) => unknown,
): Stepping {
  return {
    ...(at > 0 && { first: () => show(0), back: () => show(at - 1) }),
    ...(at < length && { forward: () => show(at + 1), last: () => show(length) }),
  };
}

const STEPS = [
  ['first', 'Go to the start', 'Home'],
  ['back', 'Back one move', 'ArrowLeft'],
  ['forward', 'Forward one move', 'ArrowRight'],
  ['last', 'Go to the end', 'End'],
] as const;

/** The arrow keys step through the moves, unless the focus is where they mean something else. */
export function stepByKey(event: KeyboardEvent, within: ParentNode = document): void {
  const busy = (event.target as Element).closest('input, textarea, select, dialog, .board');
  if (busy || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  const label = STEPS.find(([, , key]) => key === event.key)?.[1];
  const button = label && within.querySelector<HTMLElement>(`.steps [aria-label="${label}"]`);
  if (!button) return;
  event.preventDefault();
  button.click();
}

export function Steps({ stepping }: { stepping: Stepping }): ComponentChildren {
  return (
    <div class="steps">
      {STEPS.map(([step, label]) => (
        <Button
          icon={step}
          label={label}
          disabled={!stepping[step]}
          onClick={() => stepping[step]?.()}
        />
      ))}
    </div>
  );
}

function MoveEntry({ board }: { board: Board }): ComponentChildren {
  const submit = (field: (name: string) => string): unknown => {
    const text = field('move');
    document.querySelector<HTMLFormElement>('.entry')?.reset();
    return text && typeMove(board, text);
  };
  return (
    <Form class="entry" onSubmit={submit}>
      <input
        name="move"
        type="text"
        aria-label="Type a move"
        placeholder="Type a move"
        autocomplete="off"
        autocapitalize="off"
        enterkeyhint="go"
      />
    </Form>
  );
}

function Controls({ board, stepping, caption }: BoardLayoutProps): ComponentChildren {
  const [typing, setTyping] = useState(false);
  const { position } = board;
  return (
    <div class={classes('controls', stepping && 'stepping', typing && 'typing')}>
      <p class="standing">
        {position && !position.result && !caption && <PieceIcon side={position.turn} />}
        <span>{caption ?? (position && describeStanding(position))}</span>
      </p>
      {stepping && <Steps stepping={stepping} />}
      <MoveEntry board={board} />
      <span class="phone-only">
        <IconButton
          icon="keyboard"
          label="Show the move box"
          pressed={typing}
          onClick={() => setTyping(!typing)}
        />
      </span>
      <IconButton icon="flip" label="Flip the board" onClick={() => flip(board)} />
    </div>
  );
}

export function RouteChoice({ board }: { board: Board }): ComponentChildren {
  const group = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => group.current?.querySelector('button')?.focus(), []);
  return (
    <div ref={group} class="message plain stack" role="group" aria-label="Choose the route">
      <strong>Which way?</strong>
      <Row>
        {board.choices.map(({ move }, index) => (
          <Button onClick={() => playMove(board, move)}>
            {`${routeTag(index)}: ${withSquareNames(board.position, move)}`}
          </Button>
        ))}
      </Row>
    </div>
  );
}

export function Count({ board }: { board: Board }): ComponentChildren {
  const count = board.position?.count;
  return (
    count && (
      <p class="count">
        <strong>{`Count ${count.made} of ${count.limit}`}</strong>
        {Array.from({ length: count.limit }, (_, index) => (
          <span class={classes('pip', index < count.made && 'made')} />
        ))}
      </p>
    )
  );
}

/** Says that the panel goes on, for as long as its end is out of view. */
function MoreBelow(): ComponentChildren {
  const end = useRef<HTMLDivElement>(null);
  const [atEnd, setAtEnd] = useState(true);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver(
      (seen) => setAtEnd(seen.at(-1)?.isIntersecting ?? true),
      { root: end.current?.parentElement, rootMargin: '12px' },
    );
    if (end.current) observer.observe(end.current);
    return () => observer.disconnect();
  }, []);
  return (
    <>
      <div ref={end} />
      {!atEnd && (
        <span class="more-below" aria-hidden="true">
          more ▾
        </span>
      )}
    </>
  );
}

interface BoardLayoutProps extends Overlay {
  board: Board;
  stepping?: Stepping;
  /** Said under the board in place of whose turn it is. */
  caption?: string;
  /** Gives the panel more of the width. */
  wide?: boolean;
  /** The buttons that lead on. They stay in view while the panel scrolls. */
  actions?: ComponentChildren;
  /** The panel goes back to its top when this changes; by default, with the position. */
  topic?: unknown;
  /** The panel. What is said about the board comes first. */
  children?: ComponentChildren;
}

export function BoardLayout(props: BoardLayoutProps): ComponentChildren {
  const { board, stepping, caption, wide, actions, topic, children, ...overlay } = props;
  const panel = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => panel.current?.scrollTo(0, 0), [topic ?? board.position?.fen]);
  return (
    <div class={classes('stage', wide && 'wide')}>
      <BoardView board={board} overlay={overlay} />
      <Controls board={board} stepping={stepping} caption={caption} />
      <div class="side">
        <div ref={panel} class="panel stack" role="group" aria-label="About the board" tabIndex={0}>
          {board.refusal && (
            <p class="message bad" ref={(message) => message?.scrollIntoView({ block: 'nearest' })}>
              {board.refusal}
            </p>
          )}
          {board.choices.length > 0 && <RouteChoice board={board} />}
          <Count board={board} />
          {children}
          <MoreBelow />
        </div>
        {actions && <div class="actions">{actions}</div>}
      </div>
    </div>
  );
}
