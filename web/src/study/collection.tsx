// The player's collection of games: asking about it, and the lists that several screens show.

import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { describeResult, plural } from '../board/model';
import type { Answer, Args } from '../contract';
import { profile } from '../shell/profile';
import { unsaved } from '../shell/saving';
import { goTo } from '../shell/screen';
import { ask } from '../verbs';
import { reactive } from '../view/state';
import { run } from '../view/tasks';
import { Button, Item, valueOf } from '../view/widgets';

export type GameFilter = Omit<Args<'games explore'>, 'profile'>;
export type ListedGame = Answer<'games find'>;
export type CollectedPlayer = Answer<'games players'>;

export const PAGE_SIZE = 20;

const collection = reactive({ changes: 0 });

/** Has every list ask again. */
export function collectionChanged(): void {
  collection.changes++;
}

/** The arguments of a verb that is to work on this profile's games. */
export function mine<Given extends object>(args: Given): Given & { profile: string } {
  return { ...args, profile: profile.id };
}

/**
 * The answer to `question`, which is asked again when `key` or the collection changes. The last
 * answer stands until the next one comes; `fresh` says whether it is for this key.
 */
export function useCollection<T>(
  key: unknown,
  question: (signal: AbortSignal) => Promise<T>,
): { answer: T | undefined; fresh: boolean } {
  const wanted = JSON.stringify(key);
  const [heard, setHeard] = useState<{ key: string; answer?: T }>();
  useLayoutEffect(() => {
    const controller = new AbortController();
    const hear = (answer?: T): void => {
      if (!controller.signal.aborted) setHeard({ key: wanted, answer });
    };
    run(() =>
      question(controller.signal).then(hear, (error: unknown) => {
        hear();
        throw error;
      }),
    );
    return () => controller.abort();
  }, [wanted, collection.changes, unsaved.value.length > 0]);
  return { answer: heard?.answer, fresh: heard?.key === wanted };
}

/** PDN writes "?" for what is not known, as in the date 1947.??.??. */
function known(tag = ''): string {
  return tag.replace(/\.?\?+|^(\d{4})\.+$/g, '$1').trim();
}

export function gameTitle({ title, tags, rules }: ListedGame): string {
  const players = [known(tags.Black), known(tags.White)];
  const named = players.some(Boolean) && players.map((name) => name || 'Unknown');
  // Under these rules Black moves first, and the first mover is named first.
  const blackFirst = rules.startsWith('pool') && rules !== 'pool-unified';
  return title ?? (named ? (blackFirst ? named : named.reverse()).join(' – ') : 'Unnamed players');
}

function describeOutcome({ result, tags }: ListedGame): string {
  const winner = result === 'black' ? known(tags.Black) : result === 'white' && known(tags.White);
  if (winner) return `${winner} wins`;
  return result ? describeResult(result) : 'No result';
}

export function openCollected({ id, ply = 0 }: ListedGame): void {
  goTo('analyse', { collected: String(id), ply: String(ply) });
}

export function GameItem({ game }: { game: ListedGame }): ComponentChildren {
  const facts = [describeOutcome(game), known(game.tags.Date), known(game.tags.Event)];
  return (
    <Item onClick={() => openCollected(game)}>
      <strong>{gameTitle(game)}</strong>
      <span class="soft">{facts.filter(Boolean).join(' · ')}</span>
    </Item>
  );
}

export function NameField(props: {
  label: string;
  value: string | undefined;
  onChange: (name: string) => void;
}): ComponentChildren {
  return (
    <input
      type="text"
      aria-label={props.label}
      placeholder={props.label}
      autocomplete="off"
      spellcheck={false}
      value={props.value ?? ''}
      onInput={(event) => props.onChange(valueOf(event))}
    />
  );
}

export function Pager(props: {
  page: number;
  total: number;
  onChange: (page: number) => void;
}): ComponentChildren {
  const { page, total, onChange } = props;
  const pages = Math.ceil(total / PAGE_SIZE);
  const turn = (to: number): void => {
    onChange(to);
    (document.querySelector('dialog') ?? document.querySelector('main'))?.scrollTo(0, 0);
  };
  return (
    pages > 1 && (
      <div class="heading pager">
        <Button disabled={page === 1} onClick={() => turn(page - 1)}>
          Previous
        </Button>
        <span>{`Page ${page} of ${pages}`}</span>
        <Button disabled={page >= pages} onClick={() => turn(page + 1)}>
          Next
        </Button>
      </div>
    )
  );
}

/** The players, the busiest first, with a box to find one by name. */
export function PlayerList(props: {
  rules?: string;
  /** One to leave out. */
  except?: string;
  onPick: (player: CollectedPlayer) => unknown;
  /** Stands beside each name. */
  Extra?: (props: { player: CollectedPlayer }) => ComponentChildren;
}): ComponentChildren {
  const { rules, except, onPick, Extra } = props;
  const [{ name, page }, setWanted] = useState({ name: '', page: 1 });
  const args = mine({ rules, name: name.trim() || undefined, page, limit: PAGE_SIZE });
  const { answer: players } = useCollection(args, async (signal) => {
    const found = await ask('games players', args, { signal });
    // A join may have taken the last page's last player.
    if (!found.length && page > 1) setWanted({ name, page: page - 1 });
    return found;
  });
  return (
    <>
      <NameField
        label="Find a player"
        value={name}
        onChange={(typed) => setWanted({ name: typed, page: 1 })}
      />
      {players?.length === 0 && <p role="status">No player was found.</p>}
      <ul class="list card players-found">
        {players
          ?.filter((player) => player.name !== except)
          .map((player) => (
            <li key={player.name}>
              <Item onClick={() => onPick(player)}>
                <strong>{player.name}</strong>
                <span class="soft">
                  {plural(player.games, 'game')}
                  {player.spellings.length > 0 && ` · also ${player.spellings.join(', ')}`}
                </span>
              </Item>
              {Extra && <Extra player={player} />}
            </li>
          ))}
      </ul>
      <Pager
        page={page}
        total={players?.[0]?.total ?? 0}
        onChange={(turned) => setWanted({ name, page: turned })}
      />
    </>
  );
}
