// The coach's review of the main line.

import type { ComponentChildren } from 'preact';
import type { Progress } from '../backend/types';
import { setPlayerSide } from '../board/board';
import { SIDES } from '../board/model';
import { repertoireText } from '../book/repertoire';
import type { Answer, ReviewedMove, Side } from '../contract';
import { keepMistakes } from '../drill/keeping';
import { settings } from '../shell/settings';
import { withLine, withNote } from '../study/notes';
import { addLine, goToNode, replaceTree, type Study } from '../study/study';
import {
  endOf,
  lineTo,
  nodeAt,
  numberedLabel,
  pathTo,
  ROOT,
  sameNode,
  type Tree,
} from '../study/tree';
import { askLast, limits } from '../verbs';
import { reactive } from '../view/state';
import { Task } from '../view/tasks';
import { announce, notify } from '../view/toast';
import { Button, Choice, classes, Item, ProgressBar, Row, type Options } from '../view/widgets';
import { Graph } from './graph';
import { beginMoment, createMoment, MomentView, stopMoment, type Moment } from './moment';

type Review = Answer<'review'>;

const SECONDS_A_MOVE = 0.25;
const READERS: Options<Side | undefined> = [...SIDES, [undefined, 'Neither']];

export const reviewing = new Task();

interface ReviewState {
  progress: Progress | undefined;
  /** He had neither side. Otherwise his is the one at the bottom. */
  watched: boolean;
  latest: { game: string; side: Side | undefined; review: Review } | undefined;
  open: { index: number; moment: Moment } | undefined;
}

const state = reactive<ReviewState>({
  progress: undefined,
  watched: false,
  latest: undefined,
  open: undefined,
});

/** Their numbers stay the same while variations and notes are added. */
function mainLine(tree: Tree): number[] {
  return pathTo(tree, endOf(tree, ROOT)).filter((node) => nodeAt(tree, node).move);
}

function gameKey({ tree }: Study): string {
  const moves = mainLine(tree).map((node) => nodeAt(tree, node).move);
  return JSON.stringify([lineTo(tree, ROOT), moves, settings.notation]);
}

function latestOf(study: Study): ReviewState['latest'] {
  return state.latest?.game === gameKey(study) ? state.latest : undefined;
}

export async function startReview(study: Study): Promise<void> {
  if (latestOf(study) || !mainLine(study.tree).length) return;
  const [game, side] = [gameKey(study), state.watched ? undefined : settings.bottom];
  const args = { text: study.tree.pdn, side, notation: settings.notation || undefined };
  const onProgress = (heard: Progress): Progress => (state.progress = heard);
  state.progress = state.open = undefined;
  const review = await reviewing.start(async (signal) => {
    const own = { 'repertoire-text': await repertoireText(study.tree.rules, side) };
    return askLast(
      'review',
      { ...args, ...own, ...limits(SECONDS_A_MOVE) },
      { signal, onProgress },
    );
  });
  state.latest = { game, side, review };
  announce('The review is ready.');
}

async function writeIntoGame(study: Study, { moves, summary }: Review): Promise<void> {
  const original = study.tree;
  const nodes = mainLine(original);
  let tree = original;
  for (const { index, kind, text, line } of [
    ...moves.flatMap(({ remarks }) => remarks),
    ...summary,
  ]) {
    const node = (kind === 'outcome' ? nodes.at(-1) : nodes[index]) ?? ROOT;
    tree = await withNote(tree, node, text, kind === 'outcome' ? undefined : moves[index]?.mark);
    if (!['lesson', 'opening', 'outcome'].includes(kind))
      ({ tree } = await withLine(tree, nodeAt(tree, node).parent, line));
  }
  if (study.tree !== original)
    throw new Error('The game was changed meanwhile, so the notes were not added. Try again.');
  await replaceTree(study, tree, sameNode(original, study.at, tree));
  notify("The coach's notes are now among the moves.");
}

function mistakesOf({ moves }: Review, side: Side): ReviewedMove[] {
  return moves.filter((move) => move.side === side && (move.mark === '?' || move.mark === '??'));
}

function labelOf({ tree, board }: Study, { moves }: Review, index: number): string {
  const label = numberedLabel(tree, mainLine(tree)[index] ?? ROOT, board.position);
  return `${label.replace(/[!?]+$/, '')}${moves[index]?.mark ?? ''}`;
}

async function openMoment(study: Study, review: Review, index: number): Promise<void> {
  const move = review.moves[index];
  if (!move) return;
  closeMoment();
  const moment = createMoment(review.rules, move, labelOf(study, review, index));
  state.open = { index, moment };
  await Promise.all([
    beginMoment(moment),
    goToNode(study, mainLine(study.tree)[index] ?? ROOT, endOf(study.tree, ROOT)),
  ]);
}

export function closeMoment(): void {
  stopMoment(state.open?.moment);
  state.open = undefined;
}

/** The screen for the remark that is open, if one is. */
export function momentView(study: Study): ComponentChildren {
  const review = latestOf(study)?.review;
  if (!review || !state.open) return undefined;
  const { index, moment } = state.open;
  const next = review.moves.findIndex(({ remarks }, each) => each > index && remarks.length > 0);
  const keep = async (line: readonly string[]): Promise<void> => {
    await addLine(study, nodeAt(study.tree, mainLine(study.tree)[index] ?? ROOT).parent, line);
    notify('The line is now among the moves.');
  };
  return (
    <MomentView
      moment={moment}
      onNext={next < 0 ? undefined : () => openMoment(study, review, next)}
      onKeep={keep}
      onClose={closeMoment}
    />
  );
}

function Report({
  study,
  review,
  side,
}: {
  study: Study;
  review: Review;
  side: Side | undefined;
}): ComponentChildren {
  const nodes = mainLine(study.tree);
  const points = review.moves.map((move, index) => ({
    node: nodes[index] ?? ROOT,
    chance: move.side === 'black' ? move.chance : 1 - move.chance,
    isFault: move.mark.includes('?'),
  }));
  const lesson = review.summary.find(({ kind }) => kind === 'lesson');
  const rest = review.summary.filter((remark) => remark !== lesson);
  return (
    <>
      {lesson && (
        <div class="moment">
          <Item onClick={() => openMoment(study, review, lesson.index)}>
            <span>
              {lesson.text} <strong>Show me</strong>
            </span>
          </Item>
        </div>
      )}
      <p>{rest.map(({ text }) => text).join(' ')}</p>
      <Graph
        points={points}
        at={study.at}
        onPick={(node) => goToNode(study, node, endOf(study.tree, ROOT))}
      />
      <ul class="moments">
        {review.moves.map(
          ({ remarks }, index) =>
            remarks.length > 0 && (
              <li class={classes('moment', nodes[index] === study.at && 'here')}>
                <Item onClick={() => openMoment(study, review, index)}>
                  <strong>{labelOf(study, review, index)}</strong>
                  {remarks.find(({ kind }) => kind !== 'better')?.text ??
                    'There was a better move.'}
                </Item>
              </li>
            ),
        )}
      </ul>
      <Row>
        {SIDES.filter(([each]) => each === (side ?? each) && mistakesOf(review, each).length).map(
          ([each, name]) => (
            <Button once onClick={() => keepMistakes(study.tree, mistakesOf(review, each))}>
              {`Drill ${side ? 'my' : `${name}'s`} mistakes`}
            </Button>
          ),
        )}
        <Button once onClick={() => writeIntoGame(study, review)}>
          Add the notes to the game
        </Button>
        <Button onClick={() => (state.latest = undefined)}>Review for another side</Button>
      </Row>
    </>
  );
}

function chooseSide(side: Side | undefined): void {
  state.watched = !side;
  if (side) setPlayerSide(side);
}

export function ReviewPanel({
  study,
  onStart,
}: {
  study: Study;
  onStart: () => unknown;
}): ComponentChildren {
  if (reviewing.running) {
    return (
      <>
        <p>The coach is going through the game…</p>
        <ProgressBar
          label="Review"
          done={state.progress?.done ?? 0}
          total={state.progress?.total ?? 1}
        />
        <Button nextStep onClick={() => reviewing.stop()}>
          Stop
        </Button>
      </>
    );
  }
  const latest = latestOf(study);
  if (latest) return <Report study={study} review={latest.review} side={latest.side} />;
  if (!mainLine(study.tree).length)
    return <p class="soft">Play some moves or open a game, and the coach will go through it.</p>;
  return (
    <>
      <Choice
        label="Which side did you have?"
        options={READERS}
        value={state.watched ? undefined : settings.bottom}
        onChange={chooseSide}
      />
      <Button look="primary" nextStep onClick={onStart}>
        Review this game
      </Button>
    </>
  );
}
