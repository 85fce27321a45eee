// Preparation for one player of the collection. The findings are shown as they come.

import type { ComponentChildren } from 'preact';
import type { Progress } from '../backend/types';
import { SIDES } from '../board/model';
import type { Answer, Preparation, Side } from '../contract';
import { loadPlace, savePlace } from '../shell/place';
import { profile } from '../shell/profile';
import { goTo, type Screen } from '../shell/screen';
import { settings } from '../shell/settings';
import { mine, type CollectedPlayer } from '../study/collection';
import { ask, limits } from '../verbs';
import { printHtml } from '../view/files';
import { reactive } from '../view/state';
import { Task } from '../view/tasks';
import { announce } from '../view/toast';
import { Button, Card, Choice, ProgressBar, Switch } from '../view/widgets';
import { FindingsCard } from './findings';

const SECONDS_A_POSITION = 0.05;
const QUICK_REVIEW_NODES = 2000;

interface PreparePlace {
  player: string;
  rules: string;
  side: Side;
  /** The name under which the user plays, if it is not the profile's. */
  myName: string;
}

interface PrepareState {
  /** Null if the collection has no game of the name that was asked for. */
  player: CollectedPlayer | null | undefined;
  rules: string | undefined;
  side: Side;
  myName: string;
  report: Preparation | undefined;
  progress: Progress | undefined;
  complete: boolean;
}

const state = reactive<PrepareState>({
  player: undefined,
  rules: undefined,
  side: 'white',
  myName: '',
  report: undefined,
  progress: undefined,
  complete: false,
});
const preparing = new Task();

function isMe(): boolean {
  return state.player?.name === state.myName;
}

/** The reviews are kept, so to start again is to carry on. */
async function prepare(): Promise<void> {
  const { player, rules, side, myName } = state;
  if (!player) return;
  savePlace('prepare', { player: player.name, rules, side, myName });
  Object.assign(state, { progress: undefined, complete: false });
  const args = {
    ...mine(limits(SECONDS_A_POSITION)),
    player: player.name,
    rules,
    side,
    me: isMe(),
    notation: settings.notation || undefined,
    'review-nodes': settings.effort === 'quick' ? QUICK_REVIEW_NODES : undefined,
    stream: true,
  };
  const onLine = (line: Answer<'prepare'>): void => {
    if (line.kind === 'report') state.report = line;
  };
  const onProgress = (progress: Progress): Progress => (state.progress = progress);
  await preparing.start((signal) => ask('prepare', args, { signal, onLine, onProgress }));
  state.complete = true;
  announce('The preparation is ready.');
}

function restart(changes: Partial<PrepareState>): Promise<void> {
  Object.assign(state, changes, { report: undefined });
  return prepare();
}

function Working(): ComponentChildren {
  const { task = 'Starting', done = 0, total = 0 } = state.progress ?? {};
  const { running } = preparing;
  return (
    <div class="preparing">
      <div>
        <span class="soft">{running ? `${task}…` : 'There may be more to find.'}</span>
        {running && <ProgressBar label={task} done={done} total={total} />}
      </div>
      <Button once onClick={running ? () => preparing.stop() : prepare}>
        {running ? 'Stop' : 'Carry on'}
      </Button>
    </div>
  );
}

function NoGames(): ComponentChildren {
  return (
    <Card title="Whose games?">
      <p>
        {`Pick a player from your collection. For your own weaknesses, play a game as ${profile.name}, or pick your name there and turn on "This is me".`}
      </p>
      <Button look="primary" nextStep onClick={() => goTo('games', { tab: 'players' })}>
        Pick a player
      </Button>
    </Card>
  );
}

function PrepareScreen(): ComponentChildren {
  const { player, report, side } = state;
  if (!player) return <div class="sheet">{player === null && <NoGames />}</div>;
  const dossier = report && { report, player: player.name, isMe: isMe() };
  // One's own mistakes come first, and the cooks against them last.
  const [cooks, habits, ...weaknesses] = report?.sections ?? [];
  const sections = isMe() ? [...weaknesses, habits, cooks] : [cooks, habits, ...weaknesses];
  return (
    <div class="sheet stack prepare">
      <div class="heading">
        <h2>{isMe() ? 'My weaknesses' : `Against ${player.name}`}</h2>
        <Button disabled={!report} onClick={() => report && printHtml(report.html)}>
          Print
        </Button>
      </div>
      <Choice
        tabs
        label={isMe() ? 'Your side' : "Your opponent's side"}
        options={SIDES.filter(([each]) => player[each]).map(
          ([each, name]) =>
            [each, `${isMe() ? 'I' : 'They'} have ${name} (${player[each]})`] as const,
        )}
        value={side}
        onChange={(chosen) => restart({ side: chosen })}
      />
      {report && <p class="soft">{report.summary}</p>}
      {dossier &&
        sections.map(
          (section) =>
            section && (
              <FindingsCard
                key={section.name}
                section={section}
                dossier={dossier}
                working={preparing.running}
              />
            ),
        )}
      <Switch
        label="This is me"
        value={isMe()}
        onChange={(on) => restart({ myName: on ? player.name : '' })}
      />
      <Button onClick={() => goTo('games', { tab: 'players' })}>Another player</Button>
      {!state.complete && <Working />}
    </div>
  );
}

/** The player of that very name, with the games that he has under these rules or his commonest. */
async function findPlayer(
  name: string,
  rules: string | undefined,
): Promise<CollectedPlayer | null> {
  const players = await ask('games players', mine({ name, rules }));
  const isSame = (other: string): boolean =>
    !name.localeCompare(other, 'en', { sensitivity: 'base' });
  const player = players.find((each) => [each.name, ...each.spellings].some(isSame));
  if (!player || rules) return player ?? null;
  return findPlayer(name, player.rules);
}

async function enter(given: URLSearchParams): Promise<void> {
  const place = loadPlace<PreparePlace>('prepare');
  const asksForMe = given.has('me');
  const isReturn = !asksForMe && !given.has('player');
  if (isReturn && state.report) return;
  const usualName = place.myName || profile.name;
  const name = given.get('player') ?? (asksForMe ? usualName : place.player);
  const rules = isReturn ? place.rules : (given.get('rules') ?? undefined);
  Object.assign(state, { player: undefined, report: undefined });
  const player = name ? await preparing.start(() => findPlayer(name, rules)) : null;
  const commoner = player && player.black > player.white ? 'black' : 'white';
  await restart({
    player,
    rules: rules ?? player?.rules,
    side: isReturn && place.side && player?.[place.side] ? place.side : commoner,
    myName: asksForMe && player ? player.name : usualName,
  });
}

export const prepareScreen: Screen = {
  title: 'Prepare',
  under: 'games',
  enter,
  leave: () => preparing.stop(),
  View: PrepareScreen,
};
