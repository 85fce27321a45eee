// A game or chart as the `page tree` verb describes it. A node's number is its place in `nodes`.

import {
  moveNumber,
  noteWithSquareNames,
  withSquareNames,
  type Line,
  type Position,
} from '../board/model';
import type { Args, TreeAnswer, TreeNode } from '../contract';
import { askLast } from '../verbs';

export const ROOT = 0;

export interface Tree extends TreeAnswer {
  /** Of each node, the main line first. */
  children: number[][];
}

/** Stands in until a tree has been read. */
export const NO_TREE = treeFrom({
  pdn: '',
  at: ROOT,
  title: '',
  rules: 'pool',
  result: null,
  tags: {},
  nodes: [],
  rows: [],
});

export function treeFrom(answer: TreeAnswer): Tree {
  const children = answer.nodes.map((): number[] => []);
  answer.nodes.forEach(({ parent }, node) => children[parent]?.push(node));
  return { ...answer, children };
}

export function nodeAt(tree: Tree, node: number): TreeNode {
  return tree.nodes[node] ?? { parent: -1, ply: 0 };
}

export function childrenOf(tree: Tree, node: number): number[] {
  return tree.children[node] ?? [];
}

export function childWith(tree: Tree, node: number, move: string): number | undefined {
  return childrenOf(tree, node).find((child) => nodeAt(tree, child).move === move);
}

/** The nodes below `top`, down to `node`. */
export function pathTo(tree: Tree, node: number, top = ROOT): number[] {
  const path = [];
  for (let at = node; at > top; at = nodeAt(tree, at).parent) path.push(at);
  return path.reverse();
}

/** The leaf that the main line from a node leads to. */
export function endOf(tree: Tree, node: number): number {
  let end = node;
  while (childrenOf(tree, end).length) end++;
  return end;
}

/** The moves to a node from the last position that was set up. */
export function lineTo(tree: Tree, node: number): Line {
  const moves = [];
  let at = nodeAt(tree, node);
  for (; at.move; at = nodeAt(tree, at.parent)) moves.push(at.move);
  const counts = at.counts && /^[\d,]+$/.test(at.counts) ? `:C${at.counts}` : '';
  return { rules: tree.rules, fen: at.fen && at.fen + counts, moves: moves.reverse() };
}

/** The node of `other` that the same moves lead to, or the last on the way that it has. */
export function sameNode(tree: Tree, node: number, other: Tree): number {
  const moves = pathTo(tree, node).map((each) => nodeAt(tree, each).move);
  const follow = (from: number, ply: number): number[] => {
    const children = childrenOf(other, from).filter(
      (child) => ply < moves.length && nodeAt(other, child).move === moves[ply],
    );
    const paths = children.map((child) => follow(child, ply + 1));
    return [from, ...(paths.sort((first, second) => second.length - first.length)[0] ?? [])];
  };
  return follow(ROOT, 0).at(-1) ?? ROOT;
}

/** The move with its star or mark, in the board's notation. */
export function moveLabel(tree: Tree, node: number, position: Position | undefined): string {
  const { text, star, mark, any } = nodeAt(tree, node);
  if (!text) return 'set-up';
  return any ? '?' : `${star ? '*' : ''}${withSquareNames(position, text)}${mark ?? ''}`;
}

/** The notes before and after a move, in the board's notation. */
export function notesOf(
  tree: Tree,
  node: number,
  position: Position | undefined,
): { before?: string; comment?: string } {
  const { before, comment, marked_before, marked_comment } = nodeAt(tree, node);
  return {
    before: noteWithSquareNames(position, before, marked_before),
    comment: noteWithSquareNames(position, comment, marked_comment),
  };
}

/** The ply of the move that led to a node. */
export function plyOf(tree: Tree, node: number): number {
  return nodeAt(tree, nodeAt(tree, node).parent).ply;
}

export function numberedLabel(tree: Tree, node: number, position: Position | undefined): string {
  return `${moveNumber(plyOf(tree, node))} ${moveLabel(tree, node, position)}`;
}

export async function askTree(args: Args<'page tree'>): Promise<Tree> {
  return treeFrom(await askLast('page tree', args));
}
