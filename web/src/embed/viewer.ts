// What one element shows: its games, the one that is open, and what is being said about it.

import { opponentOf, sideName, withSquareNames, type Side } from '../board/model';
import type { Worth } from '../contract';
import { createStudy, goToNode, type Study } from '../study/study';
import { childWith, endOf, lineTo, NO_TREE, notesOf, pathTo, ROOT, treeFrom } from '../study/tree';
import { reactive } from '../view/state';
import { messageOf, Task } from '../view/tasks';
import { askEngine } from './engine';
import { describeBoard, readGames, type EmbeddedGame, type Unreadable } from './rules';

/** The element's text and attributes. One that is not set is empty. */
export interface ViewerSource {
  text: string;
  rules: string;
  notation: string;
  bottom: string;
  ply: string;
  problem: boolean;
}

export interface Saying {
  text: string;
  tone: 'plain' | 'good' | 'bad';
}

export interface Viewer {
  readonly study: Study;
  /** Reading the text, and then the engine's or the defender's reply. */
  readonly work: Task;
  source: ViewerSource | undefined;
  games: (EmbeddedGame | Unreadable)[];
  chosen: number;
  /** A problem that is not yet solved. */
  solving: boolean;
  saying: Saying | undefined;
  /** For a screen reader. It is not kept until the reader has done something. */
  heard: { text: string; number: number }[] | undefined;
  engineOn: boolean;
  /** The engine's move, or the one that a hint is about. */
  suggestion: string | undefined;
}

const SAYINGS_KEPT = 6;

/** `onAttempt` takes each move made in a problem. */
export function createViewer(onAttempt: (viewer: Viewer, move: string) => unknown): Viewer {
  const study = createStudy({
    kind: 'game',
    canMove: () => (viewer.solving ? !viewer.work.running : hasMoves(viewer)),
    onShown: () => viewer.solving || consultEngine(viewer),
  });
  Object.assign(study.board.host, {
    onMove: (move) => (viewer.solving ? onAttempt(viewer, move) : follow(viewer, move)),
    askBoard: (line, attempt) => describeBoard(line, openGame(viewer)?.notation ?? '', attempt),
    announce: (text) => announceWithNotes(viewer, text),
  } satisfies Partial<Study['board']['host']>);
  const viewer: Viewer = reactive<Viewer>({
    study,
    work: new Task(),
    source: undefined,
    games: [],
    chosen: 0,
    solving: false,
    saying: undefined,
    heard: undefined,
    engineOn: false,
    suggestion: undefined,
  });
  return viewer;
}

export function openGame({ games, chosen }: Viewer): EmbeddedGame | undefined {
  const game = games[chosen];
  return game && 'nodes' in game ? game : undefined;
}

export function hasMoves({ study }: Viewer): boolean {
  return study.tree.nodes.length > 1;
}

function hear(viewer: Viewer, text: string): void {
  const number = (viewer.heard?.at(-1)?.number ?? 0) + 1;
  viewer.heard &&= [...viewer.heard, { text, number }].slice(-SAYINGS_KEPT);
}

/** A position that has just come up is announced with its notes, unless they would give a problem away. */
function announceWithNotes(viewer: Viewer, text: string): void {
  const { tree, at, board } = viewer.study;
  const isArrival = !viewer.solving && !board.path.length && !board.refusal;
  const { before, comment } = isArrival ? notesOf(tree, at, board.position) : {};
  hear(viewer, [before, text, comment].filter(Boolean).join(' '));
}

export function tell(viewer: Viewer, text: string, tone: Saying['tone'] = 'plain'): void {
  viewer.study.board.refusal = undefined;
  viewer.saying = { text, tone };
  hear(viewer, text);
}

/** Does one piece of work at a time, and shows its failure unless another has taken its place. */
export async function carryOut(
  viewer: Viewer,
  work: (signal: AbortSignal) => Promise<unknown>,
): Promise<void> {
  let stopped: AbortSignal | undefined;
  try {
    await viewer.work.start((signal) => work((stopped = signal)));
  } catch (error) {
    if (!stopped?.aborted) tell(viewer, messageOf(error).replace(/\.?$/, '.'), 'bad');
  }
}

export function named({ study }: Viewer, move: string): string {
  return withSquareNames(study.board.position, move);
}

async function follow(viewer: Viewer, move: string): Promise<void> {
  const { study } = viewer;
  const child = childWith(study.tree, study.at, move);
  if (child) await goToNode(study, child);
  else tell(viewer, `${named(viewer, move)} is not played here.`);
}

function describeOutlook({ outlook, exact }: Worth, turn: Side): string {
  const winner = sideName(outlook === 'win' ? turn : opponentOf(turn));
  if (exact)
    return outlook === 'draw' ? 'It is a draw with best play.' : `${winner} wins by force.`;
  return `The engine thinks ${outlook === 'draw' ? 'that neither side' : winner} is winning.`;
}

/** Clears what was said of the last position and, if the engine is on, asks it about this one. */
export function consultEngine(viewer: Viewer): void {
  viewer.work.stop();
  viewer.saying = viewer.suggestion = undefined;
  if (!viewer.engineOn) return;
  const line = lineTo(viewer.study.tree, viewer.study.at);
  viewer.saying = { text: 'Thinking…', tone: 'plain' };
  void carryOut(viewer, async (signal) => {
    const { result, turn } = await describeBoard(line, '');
    const judgement = result ? undefined : await askEngine(line, signal);
    signal.throwIfAborted();
    if (!judgement) {
      tell(viewer, 'The game is over.');
      return;
    }
    viewer.suggestion = judgement.best;
    tell(
      viewer,
      `Best is ${named(viewer, judgement.best)}. ${describeOutlook(judgement.worth, turn)}`,
    );
  });
}

/** The side that a problem is set for. Its opponent may have the first move. */
export function solverOf({ tags, nodes: [start, first] }: EmbeddedGame): Side {
  const named = first && tags.Drill?.toLowerCase();
  if (named === 'black' || named === 'white') return named;
  return start?.fen?.startsWith('W') ? 'white' : 'black';
}

/** `waits` is true if a problem's solver does not move first. */
function startingNode({ source, study: { tree } }: Viewer, waits: boolean): number {
  const mainLine = [ROOT, ...pathTo(tree, endOf(tree, ROOT))];
  const plies = source?.ply === 'end' ? Infinity : Number(source?.ply) || 0;
  return mainLine[Math.min(source?.problem ? Number(waits) : plies, mainLine.length - 1)] ?? ROOT;
}

export async function choose(viewer: Viewer, index: number): Promise<void> {
  const { study, source } = viewer;
  const chosen = viewer.games[index];
  viewer.work.stop();
  viewer.chosen = index;
  viewer.saying = viewer.suggestion = undefined;
  if (!chosen || 'error' in chosen) {
    const cause =
      chosen?.error.replace(/^text:(\d+)\S*/, 'line $1:') ?? 'it holds no game or position';
    tell(viewer, `This cannot be shown: ${cause}.`, 'bad');
    return;
  }
  study.tree = treeFrom({ ...NO_TREE, ...chosen });
  viewer.solving = source?.problem ?? false;
  viewer.engineOn &&= !viewer.solving;
  const start = await describeBoard(lineTo(study.tree, ROOT), '');
  if (viewer.games[viewer.chosen] !== chosen) return;
  const bottom = source?.bottom;
  study.board.bottom = bottom === 'black' || bottom === 'white' ? bottom : solverOf(chosen);
  await goToNode(
    study,
    startingNode(viewer, solverOf(chosen) !== start.turn),
    endOf(study.tree, ROOT),
  );
}

export function load(viewer: Viewer, source: ViewerSource): Promise<void> {
  if (JSON.stringify(source) === JSON.stringify(viewer.source)) return Promise.resolve();
  viewer.source = source;
  viewer.games = [];
  return carryOut(viewer, async (signal) => {
    const games = await readGames(source.text, source.rules, source.notation);
    signal.throwIfAborted();
    viewer.games = games;
    await choose(viewer, 0);
  });
}
