// The moves of a tree as running text, with each variation set in under the move that it replaces.

import type { ComponentChildren } from 'preact';
import { moveNumber } from '../board/model';
import { run } from '../view/tasks';
import { classes, useCurrentInView } from '../view/widgets';
import { goToNode, type Study } from './study';
import { childrenOf, moveLabel, nodeAt, notesOf, pathTo, plyOf, ROOT, type Tree } from './tree';

/** In a larger tree, a variation shows only its first move until it is entered. */
const NODES_SHOWN_WHOLE = 1500;
const DEEPEST_INDENT = 4;

interface Paragraph {
  depth: number;
  nodes: number[];
}

function paragraphsOf(tree: Tree, isOpen: (node: number) => boolean): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  const waiting = childrenOf(tree, ROOT)
    .slice(0, 1)
    .map((start) => ({ start, depth: 0 }));
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { start, depth } = next;
    const nodes = [];
    for (let node: number | undefined = start; node; node = childrenOf(tree, node)[0]) {
      nodes.push(node);
      const [main, ...variations] = childrenOf(tree, nodeAt(tree, node).parent);
      if (node !== main && !isOpen(node)) break;
      if (node !== main || !variations.length) continue;
      waiting.push(
        ...childrenOf(tree, node)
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
function Move({
  study,
  node,
  opens,
}: {
  study: Study;
  node: number;
  opens: boolean;
}): ComponentChildren {
  const { tree } = study;
  const { before, comment } = notesOf(tree, node, study.board.position);
  const ply = plyOf(tree, node);
  const current = node === study.at;
  return (
    <>
      {before && <span class="comment">{before}</span>}
      <button
        type="button"
        class="move"
        tabindex={opens || current ? 0 : -1}
        aria-current={current}
        onClick={() => run(() => goToNode(study, node))}
      >
        {(opens || ply % 2 === 0) && <span class="ordinal">{`${moveNumber(ply)} `}</span>}
        {moveLabel(tree, node, study.board.position)}
      </button>
      {comment && <span class="comment">{comment}</span>}
    </>
  );
}

export function MoveList({ study }: { study: Study }): ComponentChildren {
  const scroller = useCurrentInView();
  const { tree } = study;
  const entered = new Set(pathTo(tree, study.lineEnd));
  const paragraphs = paragraphsOf(
    tree,
    (node) => tree.nodes.length <= NODES_SHOWN_WHOLE || entered.has(node),
  );
  const opening = notesOf(tree, ROOT, study.board.position).comment;
  return (
    <div ref={scroller} class="moves scroller" role="group" aria-label="Moves">
      {opening && <p class="comment">{opening}</p>}
      {!paragraphs.length && (
        <p class="soft">Play moves on the board, or open a game under File.</p>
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
