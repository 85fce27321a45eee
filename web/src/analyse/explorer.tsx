// The explorer: each move that the collection's games, the engine's book or the 1950 book plays in
// the position shown.

import type { ComponentChildren } from 'preact';
import { playMove } from '../board/board';
import { plural, sideName, SIDES, withSquareNames } from '../board/model';
import { RepertoireButton } from '../book/repertoire';
import type { Answer, Side } from '../contract';
import { goTo } from '../shell/screen';
import { GameItem, mine, PlayerList, useCollection } from '../study/collection';
import type { Study } from '../study/study';
import { ask, askLast, rulesName } from '../verbs';
import { closeDialog, openDialog } from '../view/dialog';
import { reactive } from '../view/state';
import { bind, Button, Choice, Item } from '../view/widgets';

type Played = Answer<'games explore'>['moves'][number];
type Booked = Answer<'page books'>;

interface ExploredRow {
  move: string;
  played: Played | undefined;
  booked: Booked | undefined;
}

const GAMES_SHOWN = 5;

/** Whose games are explored. */
export const explored = reactive<{ player: string | undefined; side: Side | undefined }>({
  player: undefined,
  side: undefined,
});

/** The most played first, and after those the books' own favourites. */
function rowsOf(played: Played[], booked: Booked[]): ExploredRow[] {
  const favoured = [...booked].sort(
    (first, second) =>
      second.lines - first.lines || (second.score ?? -Infinity) - (first.score ?? -Infinity),
  );
  return [...new Set([...played, ...favoured].map(({ move }) => move))].map((move) => ({
    move,
    played: played.find((each) => each.move === move),
    booked: booked.find((each) => each.move === move),
  }));
}

function Results({ played: { black, draws, white } }: { played: Played }): ComponentChildren {
  const shares = Object.entries({ black, draws, white }).filter(([, count]) => count);
  return (
    shares.length > 0 && (
      <span
        class="results"
        role="img"
        aria-label={`Black won ${black}, drawn ${draws}, White won ${white}`}
      >
        {shares.map(([result, count]) => (
          <span class={result} style={{ flexGrow: count }}>
            {count}
          </span>
        ))}
      </span>
    )
  );
}

function describeBooks({ score, chart, mark }: Booked): string {
  const men = ((score ?? 0) / 100).toFixed(1).replace('-0.0', '0.0');
  return [
    score !== null && `Engine ${Number(men) > 0 ? '+' : ''}${men}`,
    chart && `1950: ${mark.includes('?') ? 'a mistake in ' : ''}${chart}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

function MoveRow({ study, row }: { study: Study; row: ExploredRow }): ComponentChildren {
  const { move, played, booked } = row;
  return (
    <li>
      <Item onClick={() => playMove(study.board, move)}>
        <span class="explored">
          <strong>{withSquareNames(study.board.position, move)}</strong>
          {played && <span>{plural(played.games, 'game')}</span>}
          {played && <Results played={played} />}
        </span>
        {booked && <span class="soft">{describeBooks(booked)}</span>}
      </Item>
    </li>
  );
}

function offerPlayers(rules: string): void {
  const choose = (player?: string): void => {
    explored.player = player;
    closeDialog();
  };
  openDialog('Whose games?', () => (
    <>
      <Button onClick={() => choose()}>Everyone's</Button>
      <PlayerList rules={rules} onPick={({ name }) => choose(name)} />
    </>
  ));
}

export function ExplorerPanel({
  study,
  onRules,
}: {
  study: Study;
  /** Starts a board under other rules. */
  onRules: (rules: string) => unknown;
}): ComponentChildren {
  const { player, side } = explored;
  const place = { rules: study.board.line.rules, fen: study.board.position?.fen ?? '' };
  const filter = { ...place, ...(player && { player, ...(side && { side }) }) };
  const { answer, fresh } = useCollection(filter, async (signal) => {
    if (!place.fen) return undefined;
    const [all, games, booked] = await Promise.all([
      askLast('games explore', mine(filter), { signal }),
      ask('games find', mine({ ...filter, limit: GAMES_SHOWN }), { signal }),
      ask('page books', place, { signal }),
    ]);
    const summary = all.games ? undefined : await askLast('games summary', mine({}), { signal });
    return { total: all.games, games, rows: rowsOf(all.moves, booked), ruleSets: summary?.rules };
  });
  const { total = 0, games = [], rows = [], ruleSets } = (fresh && answer) || {};
  const whose = player ? ` of ${player}${side ? ` as ${sideName(side)}` : ''}` : '';
  return (
    <>
      <p class="soft">{fresh ? `${plural(total, 'game')} here${whose}` : 'Looking…'}</p>
      {ruleSets?.every(({ name }) => name !== place.rules) &&
        ruleSets.map(({ name, games: count }) => (
          <Button onClick={() => onRules(name)}>
            {`Explore my ${plural(count, 'game')} (${rulesName(name)})`}
          </Button>
        ))}
      <ul class="list card explorer">
        {rows.map((row) => (
          <MoveRow key={row.move} study={study} row={row} />
        ))}
      </ul>
      {fresh && !rows.length && <p>No game and no book goes on from here.</p>}
      <Button icon="open" onClick={() => offerPlayers(place.rules)}>
        {`Whose games: ${player ?? 'everyone'}`}
      </Button>
      {player && (
        <Choice
          label="Playing as"
          options={[...SIDES, [undefined, 'Either']]}
          {...bind(explored, 'side')}
        />
      )}
      <ul class="list card games-found">
        {games.map((game) => (
          <li key={game.id}>
            <GameItem game={game} />
          </li>
        ))}
      </ul>
      {total > games.length && (
        <Button onClick={() => goTo('games', filter)}>{`See all ${total} games`}</Button>
      )}
      {ruleSets?.length === 0 && (
        <Button onClick={() => goTo('games')}>Add games to explore</Button>
      )}
      <RepertoireButton study={study} />
      <p class="soft">
        A bar counts Black's wins in red, the draws in grey and White's wins in white. The engine's
        score is in men, for the side to move.
      </p>
    </>
  );
}
