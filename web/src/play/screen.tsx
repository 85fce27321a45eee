import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { BoardLayout } from '../board/layout';
import { describeResult, plural, squaresOf } from '../board/model';
import { goTo, type Screen } from '../shell/screen';
import { changeSettings, settings } from '../shell/settings';
import { Button, Card, Item, Message, Row } from '../view/widgets';
import { isWithFriend, openLink } from './friend';
import { friendStanding, friendStep } from './friend_steps';
import { board, enter, isPersonsTurn, leave, offerOpening, play, refresh, turnTo } from './game';
import { GameNumber, Moves, outcomeOf, Players } from './parts';
import { nameOf, type Game } from './saved';
import { SetupForm } from './setup_form';
import { stepOf } from './steps';

function Welcome(): ComponentChildren {
  return (
    <div class="message plain stack">
      <p>
        <strong>New to Pool checkers?</strong> The rules take two minutes.
      </p>
      <Row>
        <Button look="primary" onClick={() => goTo('lesson')}>
          Teach me
        </Button>
        <Button onClick={() => changeSettings({ lessonOffered: true })}>I know them</Button>
      </Row>
    </div>
  );
}

function standingOf(game: Game): string {
  const { result, turn, moves } = game.view;
  if (isWithFriend(game)) return friendStanding(game);
  if (result) return outcomeOf(game);
  return `${nameOf(game, turn)} to move, after ${plural(Math.floor(moves.length / 2), 'move')}`;
}

function OtherGames(): ComponentChildren {
  return (
    play.others.length > 0 && (
      <Card title={play.game ? 'Your other games' : 'Your games'}>
        <ul class="list">
          {play.others.map((game) => (
            <li key={game.id}>
              <Item onClick={() => turnTo(game.id)}>
                <strong>{game.names.join(' v ')}</strong>
                <span>{standingOf(game)}</span>
              </Item>
            </li>
          ))}
        </ul>
      </Card>
    )
  );
}

function captionOf(game: Game): string | undefined {
  const { result, offenders } = game.view;
  if (result) return describeResult(result);
  if (offenders.length) return 'A missed capture';
  return game.engine && !isPersonsTurn(game) && !play.trouble ? 'Spearhit is thinking…' : undefined;
}

function GameView({ game }: { game: Game }): ComponentChildren {
  const { view } = game;
  const { says, actions, more } = isWithFriend(game) ? friendStep(game) : stepOf(game);
  // What is said about a new step is at the top of the panel.
  useLayoutEffect(
    () => document.querySelector('.panel')?.scrollTo(0, 0),
    [game.saved, play.linkNote],
  );
  return (
    <BoardLayout
      board={board}
      caption={captionOf(game)}
      unaided={view.huff && !view.compelled}
      arrows={play.hint ? [{ route: squaresOf(play.hint), kind: 'best' }] : []}
      actions={actions}
    >
      {play.trouble && <Message tone="bad">{`${play.trouble} Trying again…`}</Message>}
      <Card>
        {says}
        <Players game={game} />
        {more && <div class="row tight">{more}</div>}
        <GameNumber game={game} />
        <Moves game={game} />
      </Card>
      <OtherGames />
    </BoardLayout>
  );
}

export const playScreen: Screen = {
  title: 'Play',
  enter: async (given) => {
    await enter();
    const code = given.get('g');
    if (code !== null) await openLink(`?g=${code}`);
    const opening = given.get('opening');
    if (opening) await offerOpening(opening.split(' '));
  },
  leave,
  refresh,
  View: () =>
    play.game ? (
      <GameView game={play.game} />
    ) : (
      <BoardLayout board={board}>
        {!settings.lessonOffered && !play.others.length && <Welcome />}
        <OtherGames />
        <SetupForm />
      </BoardLayout>
    ),
};
