// All that is known of the place in the chart that the board shows.

import type { ComponentChildren } from 'preact';
import { moveNumber, noteWithSquareNames, withSquareNames } from '../board/model';
import type { Answer } from '../contract';
import { Terms } from '../study/glossary';
import type { Study } from '../study/study';
import { moveLabel, nodeAt, notesOf, plyOf, ROOT } from '../study/tree';
import { Button, Card } from '../view/widgets';
import { currentRow } from './grid';
import { AuditBadge, RowVerdict } from './verdict';

/** Another variation that reaches the position. */
export type Transposition = Answer<'page places'> & { chart: string };

const TRANSPOSITIONS_SHOWN = 8;
const PROVENANCES: Record<string, string> = {
  printed: 'As printed in 1950.',
  repaired: 'From 1950, with a misprint or a fault of the scan repaired.',
  uncertain: 'From 1950, but our reading of the scan is uncertain.',
};

interface PlaceProps {
  study: Study;
  title: string;
  terms: string[];
  transpositions: Transposition[];
  onTranspose: (to: Transposition) => unknown;
  onSearch: () => unknown;
}

export function Place(props: PlaceProps): ComponentChildren {
  const { study, title, terms, transpositions, onTranspose, onSearch } = props;
  const { tree, at, board } = study;
  const row = currentRow(study);
  const node = nodeAt(tree, at);
  const { before, comment } = notesOf(tree, at, board.position);
  const credits =
    row &&
    [row.players && `Credited to ${row.players}.`, PROVENANCES[row.provenance ?? '']]
      .filter(Boolean)
      .join(' ');
  const place =
    at === ROOT
      ? title
      : `${row?.name ?? ''}, M ${parseInt(moveNumber(plyOf(tree, at)))}: ${moveLabel(tree, at, board.position)}`;
  return (
    <Card>
      <div class="heading">
        <h2>{place}</h2>
        <Button icon="analyse" onClick={onSearch}>
          Find
        </Button>
      </div>
      {[before, comment, node.players && `Credited to ${node.players}.`].map(
        (text) => text && <p class={at === ROOT ? undefined : 'move-note'}>{text}</p>,
      )}
      {node.star && (
        <p class="badges">
          The star marks the best or only move. {node.audit && <AuditBadge audit={node.audit} />}
          {node.audit?.better &&
            ` Better is ${withSquareNames(board.position, node.audit.better.split(' ')[0] ?? '')}.`}
        </p>
      )}
      {row && at !== ROOT && <RowVerdict study={study} row={row} title={title} />}
      <Terms terms={terms} board={board} />
      {row && at !== ROOT && (
        <>
          {row.note && <p>{noteWithSquareNames(board.position, row.note, row.marked_note)}</p>}
          {credits && <p class="soft">{credits}</p>}
        </>
      )}
      {transpositions.length > 0 && (
        <div class="badges" role="group" aria-label="Transpositions">
          <span class="soft">Also reached in</span>
          {transpositions.slice(0, TRANSPOSITIONS_SHOWN).map((other) => (
            <Button
              onClick={() => onTranspose(other)}
            >{`${other.chart} ${other.variation}${other.reversed ? ', colours reversed' : ''}`}</Button>
          ))}
        </div>
      )}
    </Card>
  );
}
