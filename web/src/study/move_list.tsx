// The moves of a tree as running text, with each variation set in under the move that it replaces.

import { moveNumber } from '../board/model';
import { classes, h, remembered, type View } from '../view/dom';
import { reveal } from '../view/widgets';
import type { Study } from './study';
import { ROOT, type Tree } from './tree';

/** In a larger tree, a variation shows only its first move until it is entered. */
const NODES_SHOWN_WHOLE = 1500;
const DEEPEST_INDENT = 4;

interface Paragraph {
  depth: number;
  nodes: number[];
}

function paragraphsOf(tree: Tree, isOpen: (node: number) => boolean): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  const waiting = tree
    .childrenOf(ROOT)
    .slice(0, 1)
    .map((start) => ({ start, depth: 0 }));
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { start, depth } = next;
    const nodes = [];
    for (let node: number | undefined = start; node; node = tree.childrenOf(node)[0]) {
      nodes.push(node);
      const [main, ...variations] = tree.childrenOf(tree.node(node).parent);
      if (node !== main && !isOpen(node)) break;
      if (node !== main || !variations.length) continue;
      waiting.push(
        ...tree
          .childrenOf(node)
          .slice(0, 1)
          .map((rest) => ({ start: rest, depth })),
      );
      waiting.push(
        ...variations.reverse().map((variation) => ({ start: variation, depth: depth + 1 })),
      );
      break;
    }
    paragraphs.push({ depth, nodes });
  }
  return paragraphs;
}

/** Moves that are off the tab order, since the arrow keys step through them. A variation's first is on it. */
function Move({ study, node, opens }: { study: Study; node: number; opens: boolean }): View {
  const { tree } = study;
  const { before, comment } = tree.node(node);
  const ply = tree.plyOf(node);
  const current = node === study.at;
  return [
    before && <span class="comment">{before}</span>,
    <button
      type="button"
      class="move"
      tabindex={opens || current ? 0 : -1}
      aria-current={current}
      drawn={current ? reveal : undefined}
      onclick={() => study.go(node)}
    >
      {(opens || ply % 2 === 0) && <span class="ordinal">{`${moveNumber(ply)} `}</span>}
      {tree.label(node, study.board.position)}
    </button>,
    comment && <span class="comment">{comment}</span>,
  ];
}

function drawMoves(study: Study): View {
  const { tree } = study;
  const entered = new Set(tree.path(study.heading));
  const paragraphs = paragraphsOf(
    tree,
    (node) => tree.record.nodes.length <= NODES_SHOWN_WHOLE || entered.has(node),
  );
  const opening = tree.node(ROOT).comment;
  return (
    <div class="moves scroller" role="group" aria-label="Moves">
      {opening && <p class="comment">{opening}</p>}
      {!paragraphs.length && (
        <p class="soft">Play moves on the board, or open a game under Games.</p>
      )}
      {paragraphs.map(({ depth, nodes }) => (
        <p
          class={classes(depth > 0 && 'variation')}
          style={{ '--depth': String(Math.min(depth, DEEPEST_INDENT)) }}
        >
          {nodes.map((node, index) => (
            <Move study={study} node={node} opens={index === 0} />
          ))}
        </p>
      ))}
    </div>
  );
}

const keptMoves = remembered();

export function MoveList({ study }: { study: Study }): View {
  return keptMoves([study.tree, study.at, study.board.position?.labels[0]], () => drawMoves(study));
}
