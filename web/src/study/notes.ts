// Writes the coach's marks, notes and lines into a tree, and takes nothing out of it.

import { settings } from '../shell/settings';
import { askTree, nodeAt, pathTo, type Tree } from './tree';

/** Adds a side line, and gives the node of each of its moves. `from` keeps its number. */
export async function withLine(
  tree: Tree,
  from: number,
  moves: readonly string[],
): Promise<{ tree: Tree; nodes: number[] }> {
  const edited = await askTree({ pdn: tree.pdn, at: from, play: moves.join(' '), aside: true });
  return { tree: edited, nodes: pathTo(edited, edited.at).slice(pathTo(tree, from).length) };
}

/** The node's own mark stays, and nothing is said twice. */
export function withNote(tree: Tree, at: number, text: string, mark?: string): Promise<Tree> {
  const { mark: own, star } = nodeAt(tree, at);
  return askTree({
    pdn: tree.pdn,
    at,
    note: text || undefined,
    'note-names': settings.notation || undefined,
    mark: own || star ? undefined : mark || undefined,
  });
}
