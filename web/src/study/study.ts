// A tree beside a board: where the reader is in it, and the changes that can be undone.

import type { Arguments } from '../backend/types';
import { Board } from '../board/board';
import type { Stepping } from '../board/stage';
import { askTree, ROOT, Tree } from './tree';

const UNDO_STEPS = 100;

export interface StudyHost {
  /** Takes a move that the tree does not have. By default it is added. */
  onNewMove?: (move: string) => unknown;
  canMove?: () => boolean;
  onSquare?: (square: number) => boolean;
  onEdited?: () => unknown;
  onShown?: () => unknown;
}

export class Study {
  tree = new Tree({
    pdn: '',
    at: ROOT,
    title: '',
    rules: 'pool',
    opener: 'black',
    result: null,
    tags: {},
    nodes: [],
    rows: [],
  });
  at = ROOT;
  /** The end of the line being read: stepping back and forward again stays on it. */
  heading = ROOT;
  readonly board: Board;
  private earlier: { tree: Tree; at: number }[] = [];

  constructor(private readonly host: StudyHost) {
    this.board = new Board({
      canMove: host.canMove ?? (() => true),
      onMove: (move) => this.play(move),
      onSquare: host.onSquare,
    });
  }

  get loaded(): boolean {
    return this.tree.record.nodes.length > 0;
  }

  get canUndo(): boolean {
    return this.earlier.length > 0;
  }

  get stepping(): Stepping {
    const next = this.tree.path(this.heading, this.at)[0];
    const behind = {
      first: () => this.go(ROOT),
      back: () => this.go(this.tree.node(this.at).parent),
    };
    const ahead = next && { forward: () => this.go(next), last: () => this.go(this.heading) };
    return { ...(this.at > ROOT && behind), ...(ahead || {}) };
  }

  async go(node: number, heading?: number): Promise<void> {
    const onTheWay = node === ROOT || this.tree.path(this.heading).includes(node);
    this.heading = heading ?? (onTheWay ? this.heading : this.tree.endOf(node));
    this.at = node;
    await Promise.all([this.host.onShown?.(), this.board.show(this.tree.lineTo(node))]);
  }

  /** Shows another tree, with nothing to undo. */
  open(tree: Tree, at = ROOT): Promise<void> {
    this.earlier = [];
    return this.show(tree, at);
  }

  private show(tree: Tree, at: number): Promise<void> {
    this.tree = tree;
    const node = at < tree.record.nodes.length ? at : ROOT;
    return this.go(node, tree.endOf(node));
  }

  /** Shows a changed tree in place of this one. */
  async replace(tree: Tree, at = tree.record.at): Promise<void> {
    if (this.loaded)
      this.earlier = [...this.earlier.slice(-UNDO_STEPS), { tree: this.tree, at: this.at }];
    await Promise.all([this.show(tree, at), this.host.onEdited?.()]);
  }

  /** Makes one of the `page tree` verb's changes, at the node shown unless `change` names another. */
  async edit(change: Arguments): Promise<void> {
    await this.replace(await askTree({ pdn: this.tree.record.pdn, at: this.at, ...change }));
  }

  async undo(): Promise<void> {
    const last = this.earlier.pop();
    if (last) await Promise.all([this.show(last.tree, last.at), this.host.onEdited?.()]);
  }

  /** Adds a line from a node, and shows its first move with the rest ready to step through. */
  async addLine(from: number, moves: readonly string[]): Promise<void> {
    const tree = await askTree({ pdn: this.tree.record.pdn, at: from, play: moves.join(' ') });
    const shown = this.replace(tree, tree.path(tree.record.at, from)[0] ?? from);
    this.heading = tree.endOf(tree.record.at);
    await shown;
  }

  private async play(move: string): Promise<void> {
    const known = this.tree.childWith(this.at, move);
    if (known) await this.go(known);
    else if (this.host.onNewMove) await this.host.onNewMove(move);
    else await this.edit({ play: move });
  }
}
