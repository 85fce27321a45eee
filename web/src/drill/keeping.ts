// Mistakes and cooks that other screens send to Drill. Each is asked, even if it was drilled before.

import { plural } from '../board/model';
import type { ReviewedMove, Side } from '../contract';
import { goTo } from '../shell/screen';
import { keepEntry, listEntries, newEntry, type Entry, type StoredEntry } from '../study/library';
import { askTree, type Tree } from '../study/tree';
import { notify } from '../view/toast';

export function nowInSeconds(): number {
  return Math.floor(Date.now() / 1000);
}

function undated(pdn: string): string {
  return pdn.replace(/^\[Assigned .*\n/m, '');
}

/** One that was kept without a tag for the move played takes only the coach's move. */
export function mistakePdn({ pdn, saved }: StoredEntry): string {
  const played = /^\[Mistake /m.test(pdn) ? '' : '[Mistake "?"]\n';
  const time = pdn === undated(pdn) ? `[Assigned "${Math.floor(saved / 1000)}"]\n` : '';
  return played + time + pdn;
}

function replacing(old: StoredEntry | undefined, { title, pdn }: Entry): StoredEntry {
  return { ...(old ?? newEntry({ title, pdn })), pdn };
}

export async function keepMistakes(
  { rules, title }: Pick<Tree, 'rules' | 'title'>,
  mistakes: readonly Pick<ReviewedMove, 'fen' | 'move' | 'best' | 'side'>[],
): Promise<void> {
  const kept = await listEntries('mistake');
  for (const { fen, move, best, side } of mistakes) {
    const tag = [
      `Event=A mistake in ${title}`,
      `Drill=${side}`,
      `Mistake=${move}`,
      `Assigned=${nowInSeconds()}`,
    ];
    const mistake = await askTree({ rules, fen, moves: best, tag });
    const old = kept.find(({ pdn }) => undated(pdn) === undated(mistake.pdn));
    keepEntry('mistake', replacing(old, mistake));
  }
  notify(
    `${plural(mistakes.length, 'position')} kept in Drill, under "Mistakes from my games".`,
    'news',
    { label: 'Start', onClick: () => goTo('drill', { deck: 'mistakes', start: '' }) },
  );
}

/** Opens Drill on a game's lines, for the player who has `side`. It replaces a cook of that title. */
export async function drillCook({ title, pdn, side }: Entry & { side: Side }): Promise<void> {
  const tag = [`Chart=${title}`, `Cook=${side}`, `Assigned=${nowInSeconds()}`];
  const [tree, kept] = await Promise.all([askTree({ pdn, tag }), listEntries('cook')]);
  const old = kept.find((each) => each.title === title);
  const cook = replacing(old, { title, pdn: tree.pdn });
  keepEntry('cook', cook);
  goTo('drill', { deck: `cook ${cook.id}`, start: '' });
}
