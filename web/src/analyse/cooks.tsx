// Cooks from the position shown: safe lines in which the opponent can easily go wrong.

import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { plural, sideName, withSquareNames } from '../board/model';
import { numberedMoves } from '../board/score_sheet';
import { offerCook } from '../book/repertoire';
import type { Answer, Cook, CookTurn, Trap } from '../contract';
import { settings } from '../shell/settings';
import { withLine, withNote } from '../study/notes';
import { replaceTree, type Study } from '../study/study';
import { endOf, lineTo, nodeAt, pathTo } from '../study/tree';
import { ask, limits, lineArguments } from '../verbs';
import { reactive } from '../view/state';
import { Task } from '../view/tasks';
import { announce } from '../view/toast';
import { bind, Button, Item, Select, Switch, type Options } from '../view/widgets';

const SECONDS_A_POSITION = 0.05;
const COOKS_SHOWN = 5;
const OPPONENTS: Options<number> = [
  [2, 'A learner'],
  [5, 'A club player'],
  [8, 'An expert'],
];

const wanted = reactive({ level: 5, new: false });

export const cooking = new Task();

interface CookSearch {
  /** The place, by its moves, which outlast the nodes' numbers. */
  from: string;
  ply: number;
  cooks: Cook[];
  note: string | undefined;
}

const found = signal<CookSearch | undefined>(undefined);

/** A later cook replaces one that opens in the same way, or that has the same main trap. */
function replaces(later: Cook, earlier: Cook): boolean {
  const sameTrap =
    String(mainTrap(earlier)?.line) === String(mainTrap(later)?.line) &&
    later.catch >= earlier.catch;
  return sameTrap || earlier.moves.slice(0, 3).every((move, index) => move === later.moves[index]);
}

export async function findCooks({ tree, at }: Study): Promise<void> {
  const line = lineTo(tree, at);
  const search = reactive<CookSearch>({
    from: JSON.stringify(line),
    ply: nodeAt(tree, at).ply,
    cooks: [],
    note: undefined,
  });
  found.value = search;
  const onLine = (cook: Answer<'cooks'>): void => {
    if (!('catch' in cook)) return;
    search.cooks = [...search.cooks.filter((earlier) => !replaces(cook, earlier)), cook]
      .sort((first, second) => second.catch - first.catch)
      .slice(0, COOKS_SHOWN);
  };
  const onNote = (note: string): string => (search.note = note);
  await cooking.start((signal) =>
    ask(
      'cooks',
      {
        ...lineArguments(line),
        ...limits(SECONDS_A_POSITION),
        ...wanted,
        notation: settings.notation || undefined,
        stream: true,
      },
      { signal, onLine, onNote },
    ),
  );
  announce(`${plural(search.cooks.length, 'cook')} found.`);
}

/** The node that the search began from, while it is on the way to the one shown. */
function origin({ tree, at }: Study): number | undefined {
  return [0, ...pathTo(tree, at)].find(
    (node) =>
      nodeAt(tree, node).ply === found.value?.ply &&
      JSON.stringify(lineTo(tree, node)) === found.value.from,
  );
}

/** The mistake that the opponent is likeliest to make, as a line from the cook's start. */
function mainTrap({ moves, turns }: Cook): { trap: Trap; line: string[] } | undefined {
  const traps = turns.flatMap(({ traps: ofTurn }, turn) =>
    ofTurn.map((trap) => ({
      trap,
      line: [...moves.slice(0, 2 * turn + 1), trap.move, ...trap.punishment],
    })),
  );
  return traps.sort((first, second) => second.trap.chance - first.trap.chance)[0];
}

/** Adds the cook with its stars, notes and traps, and shows the first move of `shown`, a line in it. */
async function keepCook(study: Study, from: number, cook: Cook, shown: string[]): Promise<void> {
  const original = study.tree;
  // The safe moves go in first, so that the traps become their side lines.
  let { tree, nodes } = await withLine(original, from, cook.moves);
  for (const [turn, { note, traps, ...counts }] of [...cook.turns.entries()].reverse()) {
    const [own = from, reply] = nodes.slice(2 * turn);
    if (counts.legal > 1) tree = await withNote(tree, own, note);
    if (reply && hasOnlyMove(counts)) tree = await withNote(tree, reply, '', '*');
    for (const trap of traps) {
      const added = await withLine(tree, own, [trap.move, ...trap.punishment]);
      tree = await withNote(added.tree, added.nodes[0] ?? own, trap.note, '?');
    }
  }
  ({ tree, nodes } = await withLine(tree, from, shown));
  if (study.tree === original) await replaceTree(study, tree, nodes[0], endOf(tree, tree.at));
}

function hasOnlyMove({
  legal,
  safe,
  doubtful,
}: Pick<CookTurn, 'legal' | 'safe' | 'doubtful'>): boolean {
  return legal > 1 && safe.length === 1 && !doubtful.length;
}

function CookLine({
  study,
  from,
  cook,
}: {
  study: Study;
  from: number;
  cook: Cook;
}): ComponentChildren {
  const onlyMoves = cook.turns.filter(hasOnlyMove).length;
  const main = mainTrap(cook);
  const side = cook.fen.startsWith('B') ? 'black' : 'white';
  return (
    <li class="moment">
      <Item onClick={() => keepCook(study, from, cook, cook.moves)}>
        <span>{numberedMoves(study.board.position, cook.moves, nodeAt(study.tree, from).ply)}</span>
        <span class="soft">{`Catches about ${Math.round(100 * cook.catch)} in 100${onlyMoves ? ` · ${plural(onlyMoves, 'only-move')} to find` : ''}`}</span>
      </Item>
      {main && (
        <Button onClick={() => keepCook(study, from, cook, main.line)}>
          {`The trap: ${withSquareNames(study.board.position, main.trap.move)}?${main.trap.term ? ` (${main.trap.term})` : ''}`}
        </Button>
      )}
      <Button onClick={() => offerCook(lineTo(study.tree, from), cook, side)}>
        Add to repertoire
      </Button>
    </li>
  );
}

export function CooksPanel({
  study,
  onStart,
}: {
  study: Study;
  onStart: () => unknown;
}): ComponentChildren {
  const from = origin(study);
  const { position } = study.board;
  const results = from === undefined ? undefined : found.value;
  return (
    <>
      {!results && (
        <p>
          A cook is a safe line in which your opponent must find the one right move, again and
          again.
        </p>
      )}
      <Button
        look="primary"
        disabled={!cooking.running && position?.result !== null}
        onClick={cooking.running ? () => cooking.stop() : onStart}
      >
        {cooking.running ? 'Stop looking' : `Find cooks for ${sideName(position?.turn ?? 'black')}`}
      </Button>
      {cooking.running && (
        <p class="soft">Looking. This can take a minute; what is found stays if you stop.</p>
      )}
      {results && !cooking.running && !results.cooks.length && (
        <p>{results.note ?? 'No cook was found from here.'}</p>
      )}
      {results && results.cooks.length > 0 && (
        <ul class="moments">
          {results.cooks.map((cook) => (
            <CookLine study={study} from={from ?? 0} cook={cook} />
          ))}
        </ul>
      )}
      <Select label="Your opponent" options={OPPONENTS} {...bind(wanted, 'level')} />
      <Switch label="Only moves that are not in the book" {...bind(wanted, 'new')} />
    </>
  );
}
