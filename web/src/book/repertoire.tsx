// The player's repertoire: those of his own charts that say which side he plays.

import type { ComponentChildren } from 'preact';
import { extended, sideName, SIDES, type Line } from '../board/model';
import { numberedMoves } from '../board/score_sheet';
import type { Cook, Side } from '../contract';
import { goTo } from '../shell/screen';
import { listEntries, newEntry, type StoredEntry } from '../study/library';
import { keepChanged, type Study } from '../study/study';
import { askTree, lineTo, ROOT, type Tree } from '../study/tree';
import { askBoard, askLast, lineArguments, rulesName } from '../verbs';
import { openDialog, thenClose } from '../view/dialog';
import { notify } from '../view/toast';
import { Button } from '../view/widgets';

interface OwnChart {
  entry: StoredEntry;
  side: Side | undefined;
}

export function repertoireSide({ tags }: Tree): Side | undefined {
  return SIDES.find(([side]) => side === tags.Repertoire?.toLowerCase())?.[0];
}

/** Those that could take a game under these rules. A damaged record is passed over. */
async function ownCharts(rules: string): Promise<OwnChart[]> {
  const charts = (await listEntries('chart')).map(async (entry) => {
    const tree = await askTree({ pdn: entry.pdn }).catch(() => undefined);
    const fits = tree && (tree.rules === rules || tree.nodes.length === 1);
    return fits ? [{ entry, side: repertoireSide(tree) }] : [];
  });
  return (await Promise.all(charts)).flat();
}

/** The side's whole repertoire as PDN, if it has one. */
export async function repertoireText(rules: string, side?: Side): Promise<string | undefined> {
  const charts = side ? (await ownCharts(rules)).filter((chart) => chart.side === side) : [];
  return charts.map(({ entry }) => entry.pdn).join('\n') || undefined;
}

async function addTo({ entry, side }: OwnChart, line: Line, sideLines: Line[]): Promise<void> {
  let [pdn, node, added] = [entry.pdn, ROOT, 0];
  // The line comes again at the end, to find its node once the others have moved it.
  for (const each of sideLines.length ? [line, ...sideLines, line] : [line]) {
    const source = pdn ? { text: pdn } : { chart: entry.title };
    const chart = await askLast('repertoire add', { ...lineArguments(each), ...source, side });
    ({ pdn, node } = chart);
    added += chart.added;
  }
  keepChanged('chart', entry, await askTree({ pdn, at: node }));
  notify(added ? `Added to ${entry.title}.` : `${entry.title} has this line already.`, 'news', {
    label: 'Open it',
    onClick: () => goTo('book', { chart: entry.id, at: String(node) }),
  });
}

/** Asks which chart a line is to go into. `side` is the player's in that line, if it is known. */
async function offerRepertoire(line: Line, side?: Side, sideLines: Line[] = []): Promise<void> {
  const [all, start] = await Promise.all([ownCharts(line.rules), askBoard({ ...line, moves: [] })]);
  const charts = all
    .filter((chart) => !side || (chart.side ?? side) === side)
    .sort((first, second) => Number(!first.side) - Number(!second.side));
  const lacking = SIDES.map(([each]) => each).filter(
    (each) => each === (side ?? each) && !charts.some((chart) => chart.side === each),
  );
  const begin = (own: Side): Promise<void> => {
    const rules = line.rules === 'pool' ? '' : ` (${rulesName(line.rules)})`;
    const title = `My ${sideName(own)} repertoire${rules}`;
    return addTo({ entry: newEntry({ title, pdn: '' }), side: own }, line, sideLines);
  };
  openDialog('Add to my repertoire', () => (
    <>
      <p class="score-sheet">{numberedMoves(start, line.moves, start.ply)}</p>
      {charts.map((chart) => (
        <Button
          look={chart.side && 'primary'}
          onClick={() =>
            thenClose(() => addTo({ ...chart, side: chart.side ?? side }, line, sideLines))
          }
        >
          {`Add to ${chart.entry.title}`}
        </Button>
      ))}
      {lacking.map((each) => (
        <Button onClick={() => thenClose(() => begin(each))}>
          {`Start a repertoire for ${sideName(each)}`}
        </Button>
      ))}
    </>
  ));
}

/** Offers a cook that follows `lead`, with the punishment of each of its traps. */
export function offerCook(
  lead: Line,
  { moves, turns }: Pick<Cook, 'moves' | 'turns'>,
  side: Side,
): Promise<void> {
  const punished = turns.flatMap(({ traps }, turn) =>
    traps.map(({ move, punishment }) =>
      extended(lead, ...moves.slice(0, 2 * turn + 1), move, ...punishment),
    ),
  );
  return offerRepertoire(extended(lead, ...moves), side, punished);
}

/** Adds the moves that lead to the position shown. */
export function RepertoireButton({ study }: { study: Study }): ComponentChildren {
  return (
    <Button
      disabled={study.at === ROOT}
      onClick={() => offerRepertoire(lineTo(study.tree, study.at))}
    >
      Add to repertoire
    </Button>
  );
}
