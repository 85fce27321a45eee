// Every way to search the collection, in one form, and the words for a search.

import type { ComponentChildren } from 'preact';
import { sideName, SIDES } from '../board/model';
import type { Answer } from '../contract';
import { mine, type GameFilter } from '../study/collection';
import { ask, askLast, rulesName } from '../verbs';
import { openDialog, thenClose } from '../view/dialog';
import { reactive } from '../view/state';
import { bind, Form, Select, Submit, Switch, TextField, type Options } from '../view/widgets';

type Summary = Answer<'games summary'>;

const RESULTS = [
  ['black', 'Black won'],
  ['white', 'White won'],
  ['draw', 'Drawn'],
  ['unfinished', 'No result'],
  ['win', 'The player won'],
  ['loss', 'The player lost'],
] as const;
const PIECES = ["Black's men", "Black's kings", "White's men", "White's kings"];
const COUNTS: Options<string> = Array.from({ length: 13 }, (_, count) => [`${count}`, `${count}`]);

function describeMaterial(material: string): string {
  const [blackMen, blackKings, whiteMen, whiteKings] = material.split(',');
  return `Men and kings: Black ${blackMen} and ${blackKings}, White ${whiteMen} and ${whiteKings}`;
}

/** Each part of the search but the player's name, in words. */
export function describeFilter(filter: GameFilter): [keyof GameFilter, string][] {
  const { opponent, side, result, event, year, opening, rules, material, fen, moves } = filter;
  const parts: [keyof GameFilter, string | undefined][] = [
    ['side', side && `As ${sideName(side)}`],
    ['opponent', opponent && `Against ${opponent}`],
    ['result', RESULTS.find(([value]) => value === result)?.[1]],
    ['event', event],
    ['year', year],
    ['opening', opening],
    ['rules', rules && `Rules: ${rulesName(rules)}`],
    ['material', material && describeMaterial(material)],
    ['fen', fen && 'With that position'],
    ['moves', moves && `After ${moves}`],
  ];
  return parts.filter((part): part is [keyof GameFilter, string] => Boolean(part[1]));
}

/** Leaves out what is empty, and what means nothing without a player. */
export function usable(filter: GameFilter): GameFilter {
  const player = filter.player?.trim();
  const isPlayers = filter.result === 'win' || filter.result === 'loss';
  const kept = {
    ...filter,
    player,
    ...(!player && { side: undefined, ...(isPlayers && { result: undefined }) }),
  };
  return Object.fromEntries(Object.entries(kept).filter(([, value]) => value));
}

function menuOf(counted: Summary['rules'], label = (name: string) => name): Options<string> {
  return [
    ['', 'Any'],
    ...counted.map(({ name, games }) => [name, `${label(name)} (${games})`] as const),
  ];
}

/** `onSearch` gets only a search that the collection has accepted. */
export async function offerSearch(
  filter: GameFilter,
  onSearch: (filter: GameFilter) => void,
): Promise<void> {
  const summary = await askLast('games summary', mine({}));
  const { side = '', result = '', opening = '', rules = '', material = '' } = filter;
  const chosen = reactive({ side, result, opening, rules, material });
  const counts = (): string[] => chosen.material.split(',');
  const search = async (field: (name: string) => string): Promise<void> => {
    const position = field('position');
    const typed = {
      ...chosen,
      ...Object.fromEntries(
        ['player', 'opponent', 'event', 'year'].map((name) => [name, field(name)]),
      ),
      [/^\W*(FEN\W+)?[BW]:/i.test(position) ? 'fen' : 'moves']: position,
    } as GameFilter;
    if (!typed.player && (typed.side || typed.result === 'win' || typed.result === 'loss'))
      throw new Error("That search needs the player's name.");
    if (!/^(\d{4}(\s*[-–]\s*\d{4})?)?$/.test(typed.year ?? ''))
      throw new Error('Write the year as 1950, or several as 1950-1959.');
    await ask('games find', mine({ ...usable(typed), limit: 1 }));
    onSearch(usable(typed));
  };
  openDialog('Search my games', function Search(): ComponentChildren {
    return (
      <Form onSubmit={(field) => thenClose(() => search(field))}>
        <TextField label="Player" name="player" initial={filter.player} />
        <Select
          label="The player's side"
          options={[['', 'Either'], ...SIDES]}
          {...bind(chosen, 'side')}
        />
        <Select label="Result" options={[['', 'Any'], ...RESULTS]} {...bind(chosen, 'result')} />
        <TextField label="Opponent" name="opponent" initial={filter.opponent} />
        <TextField label="Event" name="event" initial={filter.event} />
        <TextField label="Year, or years as in 1950-1959" name="year" initial={filter.year} />
        <Select label="Opening" options={menuOf(summary.openings)} {...bind(chosen, 'opening')} />
        <Select
          label="Rules"
          options={menuOf(summary.rules, rulesName)}
          {...bind(chosen, 'rules')}
        />
        <TextField
          label="Position: its moves in any order, or a FEN"
          name="position"
          initial={filter.moves ?? filter.fen}
        />
        <Switch
          label="By the pieces left"
          value={chosen.material !== ''}
          onChange={(on) => (chosen.material = on ? '0,3,0,1' : '')}
        />
        {chosen.material && (
          <div class="pairs">
            {PIECES.map((label, index) => (
              <Select
                label={label}
                options={COUNTS}
                value={counts()[index] ?? '0'}
                onChange={(count) =>
                  (chosen.material = String(
                    counts().map((old, each) => (each === index ? count : old)),
                  ))
                }
              />
            ))}
          </div>
        )}
        <Submit>Search</Submit>
      </Form>
    );
  });
}
