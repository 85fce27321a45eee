// Choosing the opponent and the terms of a game.

import type { ComponentChildren } from 'preact';
import { plural, SIDES, withSquareNames } from '../board/model';
import { profile } from '../shell/profile';
import { askBallot, RULE_SETS } from '../verbs';
import {
  Button,
  Card,
  Choice,
  Form,
  Row,
  Select,
  Submit,
  Switch,
  TextField,
  type Options,
} from '../view/widgets';
import { invite } from './friend';
import { board, play, preview, start, takesOpening, type Setup } from './game';
import { askForLink } from './send';

const OPPONENTS: Options<Setup['against']> = [
  ['engine', 'The engine'],
  ['friend', 'A friend'],
  ['person', 'Two people'],
];
const STYLES: Options<Setup['style']> = [
  ['plain', 'Plain'],
  ['cook', 'Sets traps'],
];
const LEVEL_NAMES: Record<number, string> = { 1: ': beginner', 10: ': full strength' };
const LEVELS: Options<number> = Array.from({ length: 10 }, (_, index) => [
  index + 1,
  `${index + 1}${LEVEL_NAMES[index + 1] ?? ''}`,
]);
const LENGTHS: Options<number> = [1, 2, 4, 6, 8, 10].map((games) => [
  games,
  games === 1 ? 'One game' : `A match of ${plural(games, 'game')}`,
]);
const ODDS: Options<number> = [0, 1, 2, 3, 4, -1, -2, -3, -4].map((men) => {
  const given = `${Math.abs(men)} ${Math.abs(men) === 1 ? 'man' : 'men'}`;
  return [men, men === 0 ? 'None' : `${men > 0 ? 'Get' : 'Give'} ${given}`];
});

/** The props that tie a control to one of the terms. */
function term<Name extends keyof Setup>(
  name: Name,
): { value: Setup[Name]; onChange: (value: Setup[Name]) => unknown } {
  return { value: play.setup[name], onChange: (value) => preview({ [name]: value }) };
}

function AgainstFriend(): ComponentChildren {
  return (
    <>
      <Row>
        <TextField label="Your name" name="mine" initial={profile.name} required />
        <TextField label="Friend's name" name="friends" required />
      </Row>
      <p>After each move you send your friend a link, by text message or any other way.</p>
      <Choice label="Your side" options={SIDES} {...term('side')} />
      <Select label="Length" options={LENGTHS} {...term('games')} />
    </>
  );
}

function AgainstEngine(): ComponentChildren {
  return (
    <>
      <Row>
        <Choice label="Your side" options={SIDES} {...term('side')} />
        <Select label="Level" options={LEVELS} {...term('level')} />
      </Row>
      <Row>
        <Select label="Style" options={STYLES} {...term('style')} />
        <Select label="Odds" options={ODDS} {...term('odds')} />
      </Row>
    </>
  );
}

function TwoPeople(): ComponentChildren {
  return (
    <>
      <Row>
        <TextField label="Moves first" name="first" initial={profile.name} />
        <TextField label="Moves second" name="second" initial="Guest" />
      </Row>
      <Select label="Length" options={LENGTHS} {...term('games')} />
      <Switch label="Time each move by the book's rule" {...term('timed')} />
      <Switch label="Allow the huff" {...term('huff')} />
    </>
  );
}

function Ballot(): ComponentChildren {
  const { opening, setup } = play;
  const moves = withSquareNames(board.position, opening.join(' '));
  return (
    <Switch
      label={moves ? `Opening: ${moves}` : 'Pick a balanced opening by lot'}
      value={opening.length > 0}
      onChange={async (drawn) => preview({}, drawn ? await askBallot(setup.rules) : [])}
    />
  );
}

export function SetupForm(): ComponentChildren {
  const { against } = play.setup;
  const submit = (field: (name: string) => string): Promise<void> => {
    if (against === 'engine') return start();
    if (against === 'friend')
      return invite(field('mine') || profile.name, field('friends') || 'Friend');
    return start([field('first') || 'First player', field('second') || 'Second player']);
  };
  return (
    <Card>
      <Form onSubmit={submit}>
        <div class="heading pinned">
          <h2>New game</h2>
          <Submit>Start the game</Submit>
        </div>
        <Choice label="Opponent" options={OPPONENTS} {...term('against')} />
        {against === 'engine' && <AgainstEngine />}
        {against === 'friend' && <AgainstFriend />}
        {against === 'person' && <TwoPeople />}
        <Select label="Rules" options={RULE_SETS} {...term('rules')} />
        {takesOpening() && <Ballot />}
      </Form>
      <Button onClick={askForLink}>Paste a link</Button>
    </Card>
  );
}
