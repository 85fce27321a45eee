// The coach's review of the main line.

import type { Arguments, Progress } from '../backend/types';
import { plural, sideName, SIDES, type Side } from '../board/model';
import { listShelf, shelve } from '../study/library';
import type { Study } from '../study/study';
import { askTree, ROOT } from '../study/tree';
import { askOne, backend, limits } from '../verbs';
import { classes, h, type View } from '../view/dom';
import { Job, redraw } from '../view/loop';
import { announce, notify } from '../view/notices';
import { Button, Meter, Row } from '../view/widgets';
import { Graph } from './graph';

interface Remark {
  kind: 'opening' | 'outcome' | 'mistake' | 'better' | 'simpler' | 'praise';
  text: string;
  /** Backs the remark, from the position before the move. */
  line: string[];
}

interface ReviewedMove {
  side: Side;
  fen: string;
  best: string;
  /** The mover's. */
  chance: number;
  mark: string;
  remarks: Remark[];
}

interface Review {
  summary: Remark[];
  moves: ReviewedMove[];
}

const SECONDS_A_MOVE = 0.25;

export const reviewing = new Job();
let progress: Progress | undefined;
let latest: { game: string; review: Review } | undefined;

function mainLine({ tree }: Study): number[] {
  return tree.path(tree.endOf(ROOT)).filter((node) => tree.node(node).move);
}

/** Stays the same while variations and notes are added. */
function gameKey(study: Study): string {
  return JSON.stringify([
    study.tree.lineTo(ROOT),
    mainLine(study).map((node) => study.tree.node(node).move),
  ]);
}

function reviewArguments(study: Study): Arguments {
  return { text: study.tree.record.pdn, ...limits(SECONDS_A_MOVE) };
}

function onProgress(heard: Progress): void {
  progress = heard;
  redraw();
}

export async function startReview(study: Study): Promise<void> {
  const game = gameKey(study);
  if (latest?.game === game || !mainLine(study).length) return;
  progress = undefined;
  latest = {
    game,
    review: await reviewing.start((signal) =>
      askOne<Review>('review', reviewArguments(study), { signal, onProgress }),
    ),
  };
  announce('The review is ready.');
}

async function writeIntoGame(study: Study): Promise<void> {
  const { tree } = study;
  const pdn = await reviewing.start((signal) =>
    backend.askText('review', { ...reviewArguments(study), to: 'pdn' }, { signal, onProgress }),
  );
  if (study.tree !== tree)
    throw new Error('The game was changed meanwhile, so the notes were not added. Try again.');
  await study.replace(await askTree({ pdn }), ROOT);
  notify("The coach's notes are now among the moves.");
}

function mistakesOf({ moves }: Review, side: Side): ReviewedMove[] {
  return moves.filter((move) => move.side === side && (move.mark === '?' || move.mark === '??'));
}

async function keepMistakes({ tree }: Study, mistakes: ReviewedMove[]): Promise<void> {
  const { rules, title } = tree.record;
  const kept = new Set((await listShelf('mistake')).map(({ pdn }) => pdn));
  for (const { fen, best, side } of mistakes) {
    const { record } = await askTree({
      rules,
      fen,
      moves: best,
      tag: [`Event=A mistake in ${title}`, `Drill=${side}`],
    });
    if (!kept.has(record.pdn)) await shelve('mistake', record);
  }
  notify(`${plural(mistakes.length, 'position')} kept in Drill, under "Mistakes from my games".`);
}

function Moment({ study, node, move }: { study: Study; node: number; move: ReviewedMove }): View {
  const { tree, board } = study;
  const labels: Partial<Record<Remark['kind'], string>> = {
    mistake: 'What it allows',
    better: 'Better move',
    simpler: 'Simpler win',
  };
  return (
    <li class={classes('moment', node === study.at && 'here')}>
      <button type="button" class="item" onclick={() => study.go(node, tree.endOf(ROOT))}>
        <strong>{`${tree.numbered(node, board.position).replace(/[!?]+$/, '')}${move.mark}`}</strong>
        {move.remarks.map(({ text }) => text).join(' ')}
      </button>
      <Row>
        {move.remarks
          .filter(({ line }) => line.length)
          .map(({ kind, line }) => (
            <Button onclick={() => study.addLine(tree.node(node).parent, line)}>
              {labels[kind] ?? 'See the line'}
            </Button>
          ))}
      </Row>
    </li>
  );
}

function Report({ study, review }: { study: Study; review: Review }): View {
  const nodes = mainLine(study);
  const moves = review.moves.map((move, index) => ({ move, node: nodes[index] ?? ROOT }));
  const points = moves.map(({ move, node }) => ({
    node,
    chance: move.side === 'black' ? move.chance : 1 - move.chance,
    isFault: move.mark.includes('?'),
  }));
  return [
    <Graph
      points={points}
      at={study.at}
      onPick={(node) => study.go(node, study.tree.endOf(ROOT))}
    />,
    <p>{review.summary.map(({ text }) => text).join(' ')}</p>,
    <ul class="moments">
      {moves.map((each) => each.move.remarks.length > 0 && <Moment study={study} {...each} />)}
    </ul>,
    <Row>
      {SIDES.map(([side]) => {
        const mistakes = mistakesOf(review, side);
        return (
          mistakes.length > 0 && (
            <Button
              onclick={() => keepMistakes(study, mistakes)}
            >{`Drill ${sideName(side)}'s mistakes`}</Button>
          )
        );
      })}
      <Button onclick={() => writeIntoGame(study)}>Add the notes to the game</Button>
    </Row>,
  ];
}

export function ReviewPanel({ study, onStart }: { study: Study; onStart: () => unknown }): View {
  if (reviewing.running) {
    return [
      <p>The coach is going through the game…</p>,
      <Meter label="Review" done={progress?.done ?? 0} total={progress?.total ?? 1} />,
      <Button nextStep onclick={() => reviewing.stop()}>
        Stop
      </Button>,
    ];
  }
  if (latest?.game === gameKey(study)) return <Report study={study} review={latest.review} />;
  if (!mainLine(study).length)
    return <p class="soft">Play some moves or open a game, and the coach will go through it.</p>;
  return [
    <p>The coach finds where the game turned, and says why.</p>,
    <Button look="primary" nextStep onclick={onStart}>
      Review this game
    </Button>,
  ];
}
