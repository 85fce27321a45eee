// What a chart says of a row's end, and what the audit made of it.

import type { ComponentChildren } from 'preact';
import { extended, sideName, withSquareNames, type Line } from '../board/model';
import type { AuditStatus, Side, TreeAudit, TreeRow } from '../contract';
import { goTo } from '../shell/screen';
import type { Study } from '../study/study';
import { askTree, lineTo, nodeAt, numberedLabel, pathTo } from '../study/tree';
import { askBoard, askLast, limits, lineArguments } from '../verbs';
import { Button, classes, Message, Row } from '../view/widgets';
import { CLAIMS, isQuestioned, winnerOf } from './charts';

const AUDITS: Record<AuditStatus, string> = {
  open: 'Not settled',
  supported: 'The engine agrees',
  doubted: 'The engine doubts it',
  proved: 'Proved',
  refuted: 'Refuted',
};

export function AuditBadge({ audit: { status } }: { audit: TreeAudit }): ComponentChildren {
  return (
    <span class={classes('badge', status === 'proved' && 'exact', status === 'refuted' && 'wrong')}>
      {AUDITS[status]}
    </span>
  );
}

interface VerdictProps {
  study: Study;
  row: TreeRow;
  /** The chart's. */
  title: string;
}

/** Opens a line in Analyse, after `plies` of its moves. */
export async function analyseLine(line: Line, plies: number, title: string): Promise<void> {
  const { pdn } = await askTree({ ...lineArguments(line), tag: [`Event=${title}`] });
  goTo('analyse', { pdn, at: String(plies) });
}

function describeFinding({ result, score }: TreeAudit): string {
  if (result) return `In truth ${result === 'draw' ? 'it is a draw' : `${sideName(result)} wins`}.`;
  const men = Math.abs(score / 100).toFixed(1);
  return `The engine ${men === '0.0' ? 'finds it level' : `favours ${score > 0 ? 'Black' : 'White'} by ${men}`}.`;
}

type AuditProps = VerdictProps & { audit: TreeAudit };

/** Opens the moves that follow a node, or else the engine's. */
async function showPlay(
  { study, row, title }: VerdictProps,
  from: number,
  moves?: string,
): Promise<void> {
  const line = lineTo(study.tree, from);
  // A proof is stored without its moves.
  const play =
    moves?.split(' ') ?? (await askLast('analyze', { ...lineArguments(line), ...limits(2) })).pv;
  await analyseLine(extended(line, ...play), line.moves.length, `${title} ${row.name}`);
}

function Correction(props: AuditProps): ComponentChildren {
  const { study, row, audit } = props;
  const { tree, board } = study;
  const wrong = audit.better ? pathTo(tree, row.end)[audit.ply - 1] : undefined;
  return (
    wrong && (
      <>
        <Message tone="bad">
          {`The line goes wrong at ${numberedLabel(tree, wrong, board.position)}: better is ${withSquareNames(board.position, audit.better?.split(' ')[0] ?? '')}.`}
        </Message>
        <Row>
          <Button onClick={() => showPlay(props, nodeAt(tree, wrong).parent, audit.better)}>
            See the better move
          </Button>
        </Row>
      </>
    )
  );
}

/** The true verdict of a row whose printed one is questioned. It stays in view under the chart. */
export function TrueVerdict(props: AuditProps): ComponentChildren {
  const { row, audit } = props;
  return (
    <div class="true-verdict">
      <p>{`The verdict is ${audit.status}. ${describeFinding(audit)}`}</p>
      <Button onClick={() => showPlay(props, row.end, audit.play)}>See why</Button>
    </div>
  );
}

export function RowVerdict({ study, row, title }: VerdictProps): ComponentChildren {
  const { audit } = row;
  const claim = CLAIMS.find(([code]) => code === row.claim)?.[1] ?? row.verdict;
  const side = winnerOf(row);
  const finish = async (winner: Side): Promise<void> => {
    const line = lineTo(study.tree, row.end);
    goTo('endings', {
      rules: line.rules,
      fen: (await askBoard(line)).fen,
      side: winner,
      title: `${title} ${row.name}`,
    });
  };
  return (
    <>
      {claim && (
        <p class="badges">
          <span>{`${row.name} ends: `}</span>
          <strong>{claim}</strong>
          {audit && <AuditBadge audit={audit} />}
        </p>
      )}
      {audit && isQuestioned(row) && (
        <Correction study={study} row={row} title={title} audit={audit} />
      )}
      {side && row.whole !== false && (
        <Button onClick={() => finish(side)}>Finish this win yourself</Button>
      )}
    </>
  );
}
