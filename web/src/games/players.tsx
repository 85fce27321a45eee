// The collection's players: preparing for one, his games, and the spellings of his name.

import type { ComponentChildren } from 'preact';
import { plural } from '../board/model';
import { goTo } from '../shell/screen';
import { collectionChanged, mine, PlayerList, type CollectedPlayer } from '../study/collection';
import { ask } from '../verbs';
import { openDialog, thenClose } from '../view/dialog';
import { notify } from '../view/toast';
import { Button } from '../view/widgets';

async function join(player: string, to: string): Promise<void> {
  await ask('games join', mine({ player, to }));
  collectionChanged();
  notify(`${player} now counts as ${to}.`);
}

async function separate(player: string): Promise<void> {
  await ask('games separate', mine({ player }));
  collectionChanged();
  notify(`${player} is a separate player again.`);
}

function offerJoin({ name }: CollectedPlayer): void {
  openDialog(`Which is also ${name}?`, () => (
    <PlayerList except={name} onPick={(other) => thenClose(() => join(other.name, name))} />
  ));
}

function PrepareButton({
  player: { name, rules },
}: {
  player: CollectedPlayer;
}): ComponentChildren {
  return (
    <Button label={`Prepare for ${name}`} onClick={() => goTo('prepare', { player: name, rules })}>
      Prepare
    </Button>
  );
}

function showPlayer(player: CollectedPlayer): void {
  const { name, rules, games, black, white, spellings } = player;
  openDialog(name, () => (
    <>
      <p>{`${plural(games, 'game')}: ${black} as Black and ${white} as White.`}</p>
      <Button look="primary" onClick={() => goTo('prepare', { player: name, rules })}>
        Prepare for this player
      </Button>
      <Button onClick={() => goTo('games', { player: name })}>See the games</Button>
      <Button onClick={() => goTo('analyse', { explore: rules, player: name })}>
        Explore the openings
      </Button>
      <Button onClick={() => offerJoin(player)}>Join another spelling</Button>
      {spellings.map((spelling) => (
        <Button
          onClick={() => thenClose(() => separate(spelling))}
        >{`Separate ${spelling}`}</Button>
      ))}
    </>
  ));
}

export function PlayersTab(): ComponentChildren {
  return (
    <>
      <Button onClick={() => goTo('prepare', { me: '1' })}>My weaknesses</Button>
      <PlayerList onPick={showPlayer} Extra={PrepareButton} />
    </>
  );
}
