// The unsound moves and the holes of one of the player's own charts, and their repair.

import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Progress } from '../backend/types';
import type { Arrow } from '../board/drawing';
import { plural, SIDES, squaresOf, withSquareNames } from '../board/model';
import { numberedMoves } from '../board/score_sheet';
import type { Answer, Side } from '../contract';
import { settings } from '../shell/settings';
import { mine } from '../study/collection';
import { editTree, goToNode, replaceTree, type Study } from '../study/study';
import { askTree, childWith, nodeAt, pathTo, ROOT, sameNode, type Tree } from '../study/tree';
import { ask, limits } from '../verbs';
import { openDialog, thenClose } from '../view/dialog';
import { reactive } from '../view/state';
import { run, Task } from '../view/tasks';
import { announce } from '../view/toast';
import { Button, classes, Item, ProgressBar } from '../view/widgets';
import { repertoireSide } from './repertoire';

type Flaw = Answer<'repertoire check'>;

const SECONDS_A_POSITION = 0.15;
const FLAWS_AT_A_TIME = 10;

const checking = new Task();
const state = reactive<{
  /** The chart as it was checked, by whose nodes the flaws are numbered. */
  tree: Tree | undefined;
  progress: Progress | undefined;
  flaws: Flaw[];
  chosen: Flaw | undefined;
}>({ tree: undefined, progress: undefined, flaws: [], chosen: undefined });

export function isCheckOpen(): boolean {
  return state.tree !== undefined;
}

export function closeCheck(): void {
  checking.stop();
  state.tree = undefined;
}

async function check(study: Study): Promise<void> {
  const { tree } = study;
  Object.assign(state, { tree, progress: undefined, flaws: [], chosen: undefined });
  await study.host.onShown?.();
  const args = mine({ text: tree.pdn, notation: settings.notation || undefined });
  const onProgress = (heard: Progress): Progress => (state.progress = heard);
  try {
    state.flaws = await checking.start((signal) =>
      ask('repertoire check', { ...args, ...limits(SECONDS_A_POSITION) }, { signal, onProgress }),
    );
  } catch (error) {
    if (!checking.running) closeCheck();
    throw error;
  }
  announce('The check is done.');
}

export function setRepertoireSide(study: Study, side: Side | ''): Promise<void> {
  return editTree(study, { tag: [`Repertoire=${side}`] });
}

export function offerCheck(study: Study): unknown {
  if (repertoireSide(study.tree)) return check(study);
  const choose = async (side: Side): Promise<void> => {
    await setRepertoireSide(study, side);
    run(() => check(study));
  };
  openDialog('Which side do you play here?', () =>
    SIDES.map(([side, name]) => (
      <Button onClick={() => thenClose(() => choose(side))}>{name}</Button>
    )),
  );
  return undefined;
}

function nodeOf({ tree }: Study, flaw: Flaw): number {
  return sameNode(state.tree ?? tree, flaw.node, tree);
}

export function flawArrows({ board }: Study): Arrow[] {
  const { fen, kind, move = '', best = '' } = state.chosen ?? {};
  if (!fen || fen !== board.position?.fen) return [];
  const flawed: Arrow = { route: squaresOf(move), kind: 'must' };
  return kind === 'hole' ? [flawed] : [flawed, { route: squaresOf(best), kind: 'best' }];
}

/** A hole gets the reply and its answer. An unsound move stays, marked, beside the better one. */
async function mend(study: Study, flaw: Flaw): Promise<void> {
  const [original, at] = [study.tree, nodeOf(study, flaw)];
  const unsound = flaw.kind === 'unsound' && childWith(original, at, flaw.move);
  const { pdn } = unsound ? await askTree({ pdn: original.pdn, at: unsound, mark: '?' }) : original;
  const play = flaw.kind === 'hole' ? flaw.pv.slice(0, 2).join(' ') : flaw.best;
  const mended = await askTree({ pdn, at, play });
  if (study.tree !== original) return;
  const line = String([...flaw.moves, flaw.move]);
  state.flaws = state.flaws.filter(
    (each) => each !== flaw && !(unsound && `${String(each.moves)},`.startsWith(`${line},`)),
  );
  await replaceTree(study, mended);
  announce('The chart is changed.');
}

function FlawItem({ study, flaw }: { study: Study; flaw: Flaw }): ComponentChildren {
  const { position } = study.board;
  const tree = state.tree ?? study.tree;
  const moves = pathTo(tree, flaw.node).flatMap((node) => nodeAt(tree, node).text ?? []);
  const show = (): Promise<void> => {
    state.chosen = flaw;
    return goToNode(study, nodeOf(study, flaw));
  };
  return (
    <li class={classes('moment', flaw === state.chosen && 'here')}>
      <Item onClick={show}>
        <span class="soft">
          {moves.length
            ? `After ${numberedMoves(position, moves, nodeAt(tree, ROOT).ply)}`
            : 'At the start'}
        </span>
        <span>{flaw.text}</span>
      </Item>
      <Button once onClick={() => mend(study, flaw)}>
        {flaw.kind === 'hole'
          ? `Add ${withSquareNames(position, flaw.pv.slice(0, 2).join(' '))}`
          : `Play ${withSquareNames(position, flaw.best)} instead`}
      </Button>
    </li>
  );
}

function FlawList({ study, kind }: { study: Study; kind: Flaw['kind'] }): ComponentChildren {
  const [shown, setShown] = useState(FLAWS_AT_A_TIME);
  const flaws = state.flaws.filter((flaw) => flaw.kind === kind);
  const noun = kind === 'hole' ? 'hole' : 'unsound move';
  return (
    <>
      <h2>{flaws.length ? plural(flaws.length, noun) : `No ${noun}s`}</h2>
      {kind === 'hole' && flaws.length > 0 && (
        <p class="soft">These are replies to which your chart has no answer.</p>
      )}
      <ul class="moments">
        {flaws.slice(0, shown).map((flaw) => (
          <FlawItem key={`${flaw.node} ${flaw.move}`} study={study} flaw={flaw} />
        ))}
      </ul>
      {flaws.length > shown && (
        <Button onClick={() => setShown(shown + FLAWS_AT_A_TIME)}>{`More ${noun}s`}</Button>
      )}
    </>
  );
}

export function FlawsPanel({ study }: { study: Study }): ComponentChildren {
  return checking.running ? (
    <>
      <p>The engine is going through your chart…</p>
      <ProgressBar
        label="Check"
        done={state.progress?.done ?? 0}
        total={state.progress?.total ?? 1}
      />
    </>
  ) : (
    <>
      <FlawList study={study} kind="unsound" />
      <FlawList study={study} kind="hole" />
    </>
  );
}
