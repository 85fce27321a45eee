// An embedded board, with its players, its moves or its problem, and its buttons.

import type { ComponentChildren } from 'preact';
import { flip } from '../board/board';
import { PieceIcon } from '../board/drawing';
import { Count, RouteChoice, Steps } from '../board/layout';
import { describeResult, describeStanding, sideName, SIDES, squaresOf } from '../board/model';
import { BoardView, type Overlay } from '../board/view';
import { MoveList } from '../study/move_list';
import { steppingOf } from '../study/study';
import { notesOf, ROOT } from '../study/tree';
import { Button, classes, Select } from '../view/widgets';
import { giveHint, showMove } from './problem';
import type { EmbeddedGame, Unreadable } from './rules';
import { choose, consultEngine, hasMoves, openGame, solverOf, type Viewer } from './viewer';

interface ViewerProps {
  viewer: Viewer;
}

/** PDN writes what is not known as question marks. */
function tagOf({ tags }: EmbeddedGame, name: string): string {
  const value = (tags[name] ?? '').replace(/(\.\?+)+$/, '');
  return /^[?\s-]*$/.test(value) ? '' : value;
}

/** Of a puzzle or a checked problem. */
function taskOf(game: EmbeddedGame): string {
  const goal = { win: 'win', save: 'save the game' }[tagOf(game, 'Goal')];
  const side = sideName(solverOf(game));
  return goal ? `${side} to play and ${goal}` : '';
}

function titleOf(game: EmbeddedGame | Unreadable | undefined): string {
  if (!game || 'error' in game) return '';
  const players = SIDES.map(([, side]) => tagOf(game, side)).filter(Boolean);
  return tagOf(game, 'Title') || players.join(' v. ') || tagOf(game, 'Event') || taskOf(game);
}

function Heading({ viewer, game }: ViewerProps & { game: EmbeddedGame }): ComponentChildren {
  const composer = tagOf(game, 'Composer') || tagOf(game, 'Author');
  const details = [
    ...new Set([
      ...['Title', 'Event', 'Site', 'Date'].map((name) => tagOf(game, name)),
      taskOf(game),
    ]),
    composer && `By ${composer}`,
    game.result && !viewer.solving && describeResult(game.result),
  ].filter(Boolean);
  const players = SIDES.filter(([, name]) => tagOf(game, name));
  return (
    players.length + details.length > 0 && (
      <div class="about">
        <p class="players">
          {players.map(([side, name]) => (
            <span>
              <PieceIcon side={side} />
              <span class="unseen">{`${name}: `}</span>
              <bdi>{tagOf(game, name)}</bdi>
            </span>
          ))}
        </p>
        <p>{details.join(' · ')}</p>
      </div>
    )
  );
}

function overlayOf({ suggestion, solving }: Viewer): Overlay {
  const route = suggestion ? squaresOf(suggestion) : [];
  return solving ? { rings: route.slice(0, 1) } : { arrows: [{ route, kind: 'best' }] };
}

function Actions({ viewer }: ViewerProps): ComponentChildren {
  const { solving, source, study, work } = viewer;
  const toggleEngine = (): void => {
    viewer.engineOn = !viewer.engineOn;
    consultEngine(viewer);
  };
  // The buttons stay when the problem is solved, so that the focus does too.
  const idle = !solving || work.running;
  return (
    <div class="actions">
      {source?.problem ? (
        <>
          <Button disabled={idle} onClick={() => giveHint(viewer)}>
            Hint
          </Button>
          <Button disabled={idle} onClick={() => showMove(viewer)}>
            Show a move
          </Button>
          <Button onClick={() => choose(viewer, viewer.chosen)}>Restart</Button>
        </>
      ) : (
        <Button pressed={viewer.engineOn} onClick={toggleEngine}>
          Engine
        </Button>
      )}
      <Button icon="flip" label="Flip the board" onClick={() => flip(study.board)} />
    </div>
  );
}

function Said({ viewer }: ViewerProps): ComponentChildren {
  const { refusal, position } = viewer.study.board;
  const standing = openGame(viewer) && position && describeStanding(position);
  const { text, tone } = refusal
    ? { text: refusal, tone: 'bad' }
    : (viewer.saying ?? { text: standing, tone: 'plain' });
  return text && <p class={classes('said', tone)}>{text}</p>;
}

function Game({ viewer }: ViewerProps): ComponentChildren {
  const { study } = viewer;
  const { board } = study;
  const showsMoves = hasMoves(viewer) && !viewer.solving;
  const { comment } = notesOf(study.tree, ROOT, board.position);
  return (
    <div class="game">
      <BoardView board={board} overlay={overlayOf(viewer)} />
      <div class="beside">
        {showsMoves && !viewer.source?.problem && <Steps stepping={steppingOf(study)} />}
        {board.choices.length > 0 && <RouteChoice board={board} />}
        <Said viewer={viewer} />
        <Count board={board} />
        {showsMoves && !viewer.source?.problem && <MoveList study={study} />}
        {!showsMoves && comment && <p class="comment">{comment}</p>}
        <Actions viewer={viewer} />
        {showsMoves && viewer.source?.problem && (
          <>
            <Steps stepping={steppingOf(study)} />
            <MoveList study={study} />
          </>
        )}
      </div>
    </div>
  );
}

export function ViewerView({ viewer }: ViewerProps): ComponentChildren {
  const { games, chosen, source, heard } = viewer;
  const game = openGame(viewer);
  const kind = source?.problem ? 'Problem' : 'Game';
  return (
    <div
      class="embedded"
      role="group"
      lang="en"
      aria-label={[`Checkers ${kind.toLowerCase()}`, titleOf(game)].filter(Boolean).join(': ')}
    >
      {games.length > 1 && (
        <Select
          label={kind}
          options={games.map((each, index) => [index, `${index + 1}. ${titleOf(each)}`] as const)}
          value={chosen}
          onChange={(index) => choose(viewer, index)}
        />
      )}
      {game && <Heading viewer={viewer} game={game} />}
      {game ? <Game viewer={viewer} /> : <Said viewer={viewer} />}
      <div class="unseen" role="log" aria-live="polite">
        {heard?.map(({ text, number }) => (
          <p key={number}>{text}</p>
        ))}
      </div>
    </div>
  );
}
