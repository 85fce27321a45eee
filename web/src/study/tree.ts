// A game or chart as the `page tree` verb describes it. A node's number is its place in `nodes`.

import type { Arguments } from '../backend/types';
import {
  moveNumber,
  spell,
  type Line,
  type Position,
  type Result,
  type Side,
} from '../board/model';
import { askOne } from '../verbs';

export interface Audit {
  status: 'open' | 'supported' | 'doubted' | 'proved' | 'refuted';
  /** Of the move that goes wrong, counted along the line from 1. */
  ply: number;
  better?: string;
}

/** A move, or else a position that was set up, as the root is. */
export interface TreeNode {
  parent: number;
  /** Of the move to be made from here. */
  ply: number;
  fen?: string;
  move?: string;
  text?: string;
  mark?: string;
  star?: boolean;
  /** The move only stands in for "any move". */
  any?: boolean;
  before?: string;
  comment?: string;
  terms?: string;
  players?: string;
  audit?: Audit;
}

export interface ChartRow {
  name: string;
  /** The row shows the nodes below `fork`, down to `end`. */
  fork: number;
  end: number;
  /** 0 in the chart itself, 1 in a note, and so on. */
  level: number;
  verdict: string;
  claim: '' | 'BW' | 'WW' | 'BBest' | 'WBest' | 'Even' | 'Draw';
  note?: string;
  players?: string;
  provenance?: 'printed' | 'repaired' | 'uncertain';
  whole?: boolean;
  audit?: Audit;
}

export interface TreeAnswer {
  pdn: string;
  at: number;
  title: string;
  rules: string;
  /** The side that moves first under these rules. */
  opener: Side;
  result: Result | null;
  tags: Record<string, string>;
  nodes: TreeNode[];
  rows: ChartRow[];
}

export const ROOT = 0;

export class Tree {
  private readonly children: number[][];

  constructor(readonly record: TreeAnswer) {
    this.children = record.nodes.map(() => []);
    record.nodes.forEach(({ parent }, node) => this.children[parent]?.push(node));
  }

  node(node: number): TreeNode {
    return this.record.nodes[node] ?? { parent: -1, ply: 0 };
  }

  childrenOf(node: number): number[] {
    return this.children[node] ?? [];
  }

  childWith(node: number, move: string): number | undefined {
    return this.childrenOf(node).find((child) => this.node(child).move === move);
  }

  /** The nodes below `top`, down to `node`. */
  path(node: number, top = ROOT): number[] {
    const path = [];
    for (let at = node; at > top; at = this.node(at).parent) path.push(at);
    return path.reverse();
  }

  /** The leaf that the main line from a node leads to. */
  endOf(node: number): number {
    let end = node;
    while (this.childrenOf(end).length) end++;
    return end;
  }

  /** The moves to a node from the last position that was set up. */
  lineTo(node: number): Line {
    const moves = [];
    let at = this.node(node);
    for (; at.move; at = this.node(at.parent)) moves.push(at.move);
    return { rules: this.record.rules, fen: at.fen, moves: moves.reverse() };
  }

  /** The move with its star or mark, in the board's notation. */
  label(node: number, position: Position | undefined): string {
    const { text, star, mark, any } = this.node(node);
    if (!text) return 'set-up';
    return any ? '?' : `${star ? '*' : ''}${spell(position, text)}${mark ?? ''}`;
  }

  /** The ply of the move that led to a node. */
  plyOf(node: number): number {
    return this.node(this.node(node).parent).ply;
  }

  numbered(node: number, position: Position | undefined): string {
    return `${moveNumber(this.plyOf(node))} ${this.label(node, position)}`;
  }
}

export async function askTree(args: Arguments): Promise<Tree> {
  return new Tree(await askOne<TreeAnswer>('page tree', args));
}
