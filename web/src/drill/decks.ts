// What there is to drill, and the scheduler's view of it.

import { askCharts } from '../book/charts';
import type { Answer, Args, Homework, Side } from '../contract';
import { deleteRecord } from '../shell/saving';
import { settings } from '../shell/settings';
import { listEntries } from '../study/library';
import { askLast } from '../verbs';
import { cardStates } from './history';
import { listHomework } from './homework/links';
import { nameOf, pdnOf } from './homework/task';
import { mistakePdn, nowInSeconds } from './keeping';
import { askPuzzlesPdn } from './puzzles';

export interface Deck {
  id: string;
  name: string;
  /** What tells `drill next` where the lines are. */
  source: () => Args<'drill next'> | Promise<Args<'drill next'>>;
  homework?: Homework;
  /** For a deck that no other screen can delete. */
  remove?: () => Promise<void>;
}

export type Mode = NonNullable<Args<'drill next'>['mode']>;
export type DrillPlan = Answer<'drill next'>;

export const WHOLE_BOOK: Deck = { id: 'book', name: 'The whole book', source: () => ({}) };

/** Its problems and lines come back for review like any others. */
function homeworkDeck(homework: Homework): Deck {
  const { id, name, tasks } = homework;
  const source = async (): Promise<Args<'drill next'>> => {
    const games = tasks.flatMap((task, index) =>
      task.kind === 'ending' ? [] : pdnOf(task, nameOf(task, index)),
    );
    return { text: (await Promise.all(games)).join('\n') };
  };
  const remove = (): Promise<void> => deleteRecord('homework', String(id));
  return { id: `homework ${id}`, name: `Homework: ${name}`, source, homework, remove };
}

export async function listDecks(): Promise<Deck[]> {
  const [book, own, mistakes, cooks, homework] = await Promise.all([
    askCharts(),
    listEntries('chart'),
    listEntries('mistake'),
    listEntries('cook'),
    listHomework('homework'),
  ]);
  const mistakesText = mistakes.map(mistakePdn).join('\n');
  const cooksText = cooks.map(({ pdn }) => pdn).join('\n');
  return [
    WHOLE_BOOK,
    ...homework.map(homeworkDeck),
    ...[...new Set(book.map(({ name }) => name))].map((chart) => ({
      id: `book ${chart}`,
      name: chart,
      source: () => ({ chart }),
    })),
    {
      id: 'puzzles',
      name: 'Puzzles',
      source: async () => ({ text: await askPuzzlesPdn() }),
    },
    ...(mistakes.length
      ? [{ id: 'mistakes', name: 'Mistakes from my games', source: () => ({ text: mistakesText }) }]
      : []),
    ...(cooks.length > 1
      ? [{ id: 'cooks', name: 'All my cooks', source: () => ({ text: cooksText }) }]
      : []),
    ...cooks.map(({ id, title, pdn }) => ({
      id: `cook ${id}`,
      name: `Cook: ${title}`,
      source: () => ({ text: pdn }),
      remove: () => deleteRecord('cook', id),
    })),
    ...own.map(({ id, title, pdn }) => ({
      id: `chart ${id}`,
      name: `Mine: ${title}`,
      source: () => ({ text: pdn }),
    })),
  ];
}

/** With no mode, only the counts. */
export async function askPlan(
  deck: Deck,
  side: Side | undefined,
  signal: AbortSignal,
  mode?: Mode,
): Promise<DrillPlan> {
  const [source, log] = await Promise.all([deck.source(), cardStates()]);
  const args = {
    ...source,
    log,
    now: nowInSeconds(),
    side,
    mode,
    count: mode ? 1 : 0,
    notation: settings.notation || undefined,
  };
  return askLast('drill next', args, { signal });
}
