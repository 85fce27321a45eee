// A game or chart beside a board: where the reader is in it, and its changes, each of which is
// saved at once and can be undone.

import { Failure } from '../backend/types';
import { createBoard, showLine, type Board } from '../board/board';
import { steppingThrough, type Stepping } from '../board/layout';
import type { Args } from '../contract';
import { findUnsaved, onSaved, saveCount } from '../shell/saving';
import { dialogClosed, isDialogOpen } from '../view/dialog';
import { reactive } from '../view/state';
import { Task } from '../view/tasks';
import { notify } from '../view/toast';
import { keepEntry, listEntries, newEntry, type EntryKind, type StoredEntry } from './library';
import {
  askTree,
  childWith,
  endOf,
  lineTo,
  NO_TREE,
  nodeAt,
  pathTo,
  ROOT,
  sameNode,
  type Tree,
} from './tree';

const UNDO_STEPS = 100;

export type Edit = Args<'page tree'>;

export interface StudyHost {
  kind: EntryKind;
  /** Takes a move that the tree does not have. By default it is added. */
  onNewMove?: (move: string) => unknown;
  canMove?: () => boolean;
  onSquare?: (square: number) => boolean;
  onShown?: () => unknown;
}

export interface Study {
  readonly host: StudyHost;
  readonly board: Board;
  readonly opening: Task;
  /** The record that the tree is kept in; none for a chart of the book's. */
  entry: StoredEntry | undefined;
  tree: Tree;
  at: number;
  /** The end of the line being read: stepping back and forward again stays on it. */
  lineEnd: number;
  undoStack: { tree: Tree; at: number }[];
  editsUnderWay: number;
}

export interface Opening {
  tree: Tree;
  entry?: StoredEntry;
  at?: number;
  lineEnd?: number;
  /** The entry is to be stored now, and not only once it is changed. */
  isNew?: boolean;
}

const studies: Study[] = [];

export function createStudy(host: StudyHost): Study {
  const board = createBoard({
    canMove: () => !study.opening.running && !study.editsUnderWay && (host.canMove?.() ?? true),
    onMove: (move) => followMove(study, move),
    onSquare: host.onSquare,
  });
  const study: Study = reactive<Study>({
    host,
    board,
    opening: new Task(),
    entry: undefined,
    tree: NO_TREE,
    at: ROOT,
    lineEnd: ROOT,
    undoStack: [],
    editsUnderWay: 0,
  });
  onSaved((kind, id, stored) => {
    if (kind !== host.kind || id !== study.entry?.id) return;
    study.entry = { ...study.entry, id: stored.id, saved: stored.saved };
    if (id !== stored.id)
      notify('Another tab changed this at the same time. Both versions are kept.');
  });
  studies.push(study);
  return study;
}

export function isLoaded(study: Study): boolean {
  return study.tree.nodes.length > 0;
}

export function steppingOf(study: Study): Stepping {
  const line = [ROOT, ...pathTo(study.tree, study.lineEnd)];
  return steppingThrough(line.indexOf(study.at), line.length - 1, (plies) =>
    goToNode(study, line[plies] ?? ROOT),
  );
}

export async function goToNode(study: Study, node: number, lineEnd?: number): Promise<void> {
  const end = lineEnd ?? study.lineEnd;
  const onTheWay = node === ROOT || pathTo(study.tree, end).includes(node);
  study.lineEnd = onTheWay ? end : endOf(study.tree, node);
  study.at = node;
  await Promise.all([study.host.onShown?.(), showLine(study.board, lineTo(study.tree, node))]);
}

function showTree(study: Study, { tree, at = ROOT, lineEnd }: Opening): Promise<void> {
  const node = tree.nodes[at] ? at : ROOT;
  study.tree = tree;
  return goToNode(study, node, lineEnd && tree.nodes[lineEnd] ? lineEnd : endOf(tree, node));
}

/**
 * Shows what `find` gives, if anything, with nothing to undo. Of two that are asked for at once the
 * later is shown, and `find` is asked again if what it read may have been saved over meanwhile.
 */
export async function openStudy(
  study: Study,
  find: () => Promise<Opening | undefined>,
): Promise<void> {
  const before = saveCount;
  const found = await study.opening.start(find);
  if (before !== saveCount) return openStudy(study, find);
  if (!found) return;
  study.entry = found.entry;
  study.undoStack = [];
  if (found.entry && found.isNew) keepEntry(study.host.kind, found.entry);
  await showTree(study, found);
}

export async function findEntry(
  study: Study,
  id: string | undefined,
): Promise<Opening | undefined> {
  const entry = (await listEntries(study.host.kind)).find((each) => each.id === id);
  return entry && { entry, tree: await askTree({ pdn: entry.pdn }) };
}

/** The stored entry that holds this very tree, or else a new one: opening a thing twice makes one. */
export async function findOrMakeEntry(study: Study, tree: Tree, name?: string): Promise<Opening> {
  const twin = (await listEntries(study.host.kind)).find(
    ({ pdn, title }) => pdn === tree.pdn && title === (name ?? title),
  );
  const entry = twin ?? newEntry({ title: name ?? draftTitle(tree), pdn: tree.pdn, draft: !name });
  return { tree, entry, isNew: !twin };
}

/** The latest draft of this game: one with its tags and its moves, and whatever has been added. */
export async function findDraftOf(study: Study, game: Tree): Promise<Opening | undefined> {
  const end = endOf(game, ROOT);
  for (const entry of await listEntries(study.host.kind)) {
    if (!entry.draft || entry.title !== game.title) continue;
    const tree = await askTree({ pdn: entry.pdn });
    const sameStart = nodeAt(tree, ROOT).fen === nodeAt(game, ROOT).fen;
    const sameTags = JSON.stringify(tree.tags) === JSON.stringify(game.tags);
    if (sameStart && sameTags && end <= endOf(tree, ROOT) && sameNode(game, end, tree) === end)
      return { entry, tree };
  }
  return undefined;
}

/** Takes up what another tab has saved, unless that would pull the tree from under a change. */
export async function catchUp(study: Study): Promise<void> {
  await dialogClosed();
  const [{ entry, tree }, before] = [study, saveCount];
  if (!entry || findUnsaved(study.host.kind, entry.id)) return;
  const found = await findEntry(study, entry.id);
  if (!found?.entry || found.entry.saved <= entry.saved || study.tree !== tree) return;
  if (before !== saveCount || isDialogOpen()) return catchUp(study);
  if (study.editsUnderWay || study.opening.running) return;
  study.entry = found.entry;
  study.undoStack = [];
  await showTree(study, { ...found, at: sameNode(tree, study.at, found.tree) });
}

function draftTitle(tree: Tree): string {
  if (tree.title !== 'Untitled') return tree.title;
  const moves = pathTo(tree, endOf(tree, ROOT)).map((node) => nodeAt(tree, node).text);
  return moves.length
    ? `${moves.slice(0, 4).join(' ')}${moves.length > 4 ? '…' : ''}`
    : 'A position';
}

function showAndKeep(study: Study, shown: Opening): Promise<void> {
  const { entry } = study;
  if (entry && entry.pdn !== shown.tree.pdn) {
    study.entry = {
      ...entry,
      pdn: shown.tree.pdn,
      ...(entry.draft && { title: draftTitle(shown.tree) }),
    };
    keepEntry(study.host.kind, study.entry);
  }
  return showTree(study, shown);
}

/** Saves a change that another screen has made. A study that has the entry open takes it up too. */
export function keepChanged(kind: EntryKind, original: StoredEntry, tree: Tree): void {
  const entry = { ...original, pdn: tree.pdn };
  if (original.pdn !== tree.pdn) keepEntry(kind, entry);
  for (const study of studies)
    if (study.host.kind === kind && study.entry?.id === entry.id)
      Object.assign(study, { entry, tree, at: tree.at, lineEnd: tree.at, undoStack: [] });
}

export function renameStudy(study: Study, title: string): void {
  if (!study.entry) return;
  study.entry = { ...study.entry, title, draft: false };
  keepEntry(study.host.kind, study.entry);
}

/** Shows a changed tree in place of this one. */
export function replaceTree(
  study: Study,
  tree: Tree,
  at = tree.at,
  lineEnd?: number,
): Promise<void> {
  if (tree.pdn !== study.tree.pdn)
    study.undoStack = [...study.undoStack.slice(-UNDO_STEPS), { tree: study.tree, at: study.at }];
  return showAndKeep(study, { tree, at, lineEnd });
}

/**
 * Makes one of the `page tree` verb's changes, at the node shown unless `edit` names another. It is
 * dropped if the tree that it was meant for has gone. `choose` picks the node to show afterwards.
 */
export async function editTree(
  study: Study,
  edit: Edit,
  choose?: (edited: Tree) => number,
): Promise<void> {
  const { tree, at } = study;
  study.editsUnderWay++;
  const edited = await askTree({ pdn: tree.pdn, at, ...edit }).finally(() => study.editsUnderWay--);
  if (study.tree !== tree) throw new Failure('cancelled', 'The game was changed meanwhile.');
  await replaceTree(study, edited, choose?.(edited), endOf(edited, edited.at));
}

export async function undo(study: Study): Promise<void> {
  const last = study.undoStack.at(-1);
  study.undoStack = study.undoStack.slice(0, -1);
  if (last) await showAndKeep(study, last);
}

/** Adds a side line from a node, and shows its first move with the rest ready to step through. */
export function addLine(study: Study, from: number, moves: readonly string[]): Promise<void> {
  const depth = pathTo(study.tree, from).length;
  return editTree(
    study,
    { at: from, play: moves.join(' '), aside: true },
    (edited) => pathTo(edited, edited.at)[depth] ?? from,
  );
}

async function followMove(study: Study, move: string): Promise<void> {
  const known = childWith(study.tree, study.at, move);
  if (known) await goToNode(study, known);
  else if (study.host.onNewMove) await study.host.onNewMove(move);
  else await editTree(study, { play: move });
}
