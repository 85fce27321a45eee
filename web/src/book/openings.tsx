// The table of openings: one opening's rating, and that of each move that can follow it.

import type { ComponentChildren } from 'preact';
import { createBoard, showLine } from '../board/board';
import { BoardLayout, steppingThrough } from '../board/layout';
import { moveNumber, squaresOf, withSquareNames, type Side } from '../board/model';
import type { RatedOpening } from '../contract';
import { loadPlace, savePlace } from '../shell/place';
import { goTo, type Screen } from '../shell/screen';
import { inBrief, inWords } from '../study/engine';
import { ask, askBallot, askLast } from '../verbs';
import { reactive } from '../view/state';
import { Button, Card, Certainty, Item } from '../view/widgets';
import { analyseLine } from './verdict';

const LONGEST = 4;

const table = reactive({
  /** The moves that can be stepped through, which may go past those of `opening`. */
  line: [] as string[],
  opening: undefined as RatedOpening | undefined,
  replies: [] as RatedOpening[],
});

const board = createBoard({
  canMove: () => board.line.moves.length < LONGEST,
  onMove: (move) => show([...board.line.moves, move]),
});

async function show(line: string[], plies = line.length): Promise<void> {
  const played = line.slice(0, plies);
  const moves = played.join(' ') || undefined;
  const [opening, replies] = await Promise.all([
    askLast('openings table', { moves, plies }),
    plies < LONGEST ? ask('openings table', { moves }) : [],
    showLine(board, { rules: 'pool', moves: played }),
  ]);
  if (board.line.moves.join(' ') !== played.join(' ')) return;
  // A reply's score is for the other side, so the best is the lowest.
  Object.assign(table, { line, opening, replies: replies.sort((a, b) => a.score - b.score) });
  savePlace('openings', { moves: played });
}

const turnAfter = ({ moves }: RatedOpening): Side => (moves.length % 2 ? 'white' : 'black');
const named = (move = ''): string => withSquareNames(board.position, move);
const percent = (chance: number): string => `${Math.round(100 * chance)}%`;

function describeDanger({ danger }: RatedOpening): string {
  return `Black ${percent(danger.black)}, White ${percent(danger.white)}`;
}

function describeName({ name, leads_to }: RatedOpening): string {
  return name ?? (leads_to.length ? `Leads to ${leads_to.join(', ')}` : '');
}

function Rating({ opening }: { opening: RatedOpening }): ComponentChildren {
  const numbered = opening.moves.map(
    (move, ply) => `${ply % 2 ? '' : moveNumber(ply)} ${named(move)}`,
  );
  return (
    <>
      <div class="heading">
        <h2>{numbered.join(' ') || 'Openings'}</h2>
        <Certainty exact={opening.verdict !== 'unknown'} />
      </div>
      <p role="status">
        {`${inWords(opening, turnAfter(opening))}. The best move is ${named(opening.best)}. `}
        {`Danger of a losing move soon: ${describeDanger(opening)}. `}
        {opening.moves.length > 0 && describeName(opening)}
      </p>
    </>
  );
}

function Reply({ reply }: { reply: RatedOpening }): ComponentChildren {
  return (
    <li>
      <Item onClick={() => show(reply.moves)}>
        <strong>{`${named(reply.moves.at(-1))} · ${inBrief(reply, turnAfter(reply))}`}</strong>
        <span class="soft">{`Reply ${named(reply.best)}. Danger: ${describeDanger(reply)}`}</span>
        <span class="soft">{describeName(reply)}</span>
      </Item>
    </li>
  );
}

function OpeningsScreen(): ComponentChildren {
  const { line, opening, replies } = table;
  const moves = opening?.moves ?? [];
  return (
    <BoardLayout
      board={board}
      stepping={steppingThrough(moves.length, line.length, (plies) => show(line, plies))}
      arrows={opening && [{ route: squaresOf(opening.best), kind: 'best' }]}
      actions={
        <>
          <Button onClick={async () => show(await askBallot('pool'))}>Pick by lot</Button>
          <Button
            look="primary"
            disabled={!moves.length}
            onClick={() => goTo('play', { opening: moves.join(' ') })}
          >
            Play it
          </Button>
        </>
      }
    >
      <Card>
        {opening && <Rating opening={opening} />}
        <ul class="list">
          {replies.map((reply) => (
            <Reply reply={reply} />
          ))}
        </ul>
        <Button onClick={() => analyseLine(board.line, moves.length, opening?.name ?? 'Opening')}>
          Analyse from here
        </Button>
      </Card>
    </BoardLayout>
  );
}

export const openingsScreen: Screen = {
  title: 'Openings',
  under: 'book',
  enter: () => show(loadPlace<{ moves: string[] }>('openings').moves ?? []),
  View: OpeningsScreen,
};
