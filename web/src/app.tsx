// The frame around every screen, and the address that picks one.

import { signal } from '@preact/signals';
import { render, type ComponentChildren, type JSX } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import { analyseScreen } from './analyse/screen';
import { stepByKey } from './board/layout';
import { allowSound } from './board/sound';
import { openingsScreen } from './book/openings';
import { bookScreen } from './book/screen';
import { homeworkScreen } from './drill/homework/screen';
import { drillScreen } from './drill/screen';
import { endingsScreen } from './endings/screen';
import { gamesScreen } from './games/screen';
import { lessonScreen } from './lesson/screen';
import { playScreen } from './play/screen';
import { prepareScreen } from './prepare/screen';
import { problemScreen } from './problem/screen';
import { dataAtRisk, protectData } from './shell/backup';
import { openProfile, profile } from './shell/profile';
import { profileScreen } from './shell/profile_screen';
import { resumeSaving, unsaved } from './shell/saving';
import { address, scrollToTop, type Screen, type ScreenName } from './shell/screen';
import { loadSettings } from './shell/settings';
import { backend, openBackend } from './verbs';
import { closeDialog, Overlays } from './view/dialog';
import { guardDoubleTaps } from './view/double_tap';
import { Icon } from './view/icons';
import { isWorking, messageOf, run } from './view/tasks';
import { dismissToast } from './view/toast';
import { Button, classes, Message } from './view/widgets';

const SCREENS: Record<ScreenName, Screen> = {
  play: playScreen,
  analyse: analyseScreen,
  book: bookScreen,
  openings: openingsScreen,
  games: gamesScreen,
  prepare: prepareScreen,
  drill: drillScreen,
  homework: homeworkScreen,
  endings: endingsScreen,
  lesson: lessonScreen,
  problem: problemScreen,
  profile: profileScreen,
};
const MENU = ['play', 'analyse', 'book', 'games', 'drill', 'endings'] as const;

const current = signal<ScreenName>('play');

async function followAddress(): Promise<void> {
  // A link that was passed on may have had its moves' question marks unescaped.
  const [name = '', ...query] = location.hash.slice(1).split('?');
  SCREENS[current.value].leave?.();
  closeDialog();
  dismissToast();
  current.value = Object.keys(SCREENS).includes(name) ? (name as ScreenName) : 'play';
  // What was handed over is used once: a reload must not bring it back over later work.
  history.replaceState(null, '', address(current.value));
  document.title = `${SCREENS[current.value].title} · Spearhit`;
  document.querySelector('main')?.focus({ preventScroll: true });
  scrollToTop();
  await SCREENS[current.value].enter(new URLSearchParams(query.join('?')));
}

/** A damaged record may stop one screen from drawing, but must leave the menu. */
function CurrentScreen(): ComponentChildren {
  const [error] = useErrorBoundary() as unknown[];
  const screen = SCREENS[current.value];
  if (!error) return <screen.View />;
  return (
    <p class="message bad" role="alert">{`This screen could not be drawn: ${messageOf(error)}`}</p>
  );
}

function SaveProblem(): ComponentChildren {
  const problem = unsaved.value.find((record) => record.problem)?.problem;
  return (
    problem && (
      <p class="unsaved" role="alert">{`Not saved yet; it is being tried again. ${problem}`}</p>
    )
  );
}

function App(): ComponentChildren {
  const link = (name: ScreenName): JSX.IntrinsicElements['a'] => ({
    href: address(name),
    'aria-current': name === (SCREENS[current.value].under ?? current.value) && 'page',
  });
  return (
    <>
      <header class={classes('bar', isWorking() && 'working')}>
        <span class="brand">
          <img src="icon.svg" alt="" />
          <span>Spearhit</span>
        </span>
        <nav class="menu" aria-label="Main">
          {MENU.map((name) => (
            <a {...link(name)}>
              <Icon name={name} />
              {SCREENS[name].title}
            </a>
          ))}
        </nav>
        <a
          class={classes('profile', dataAtRisk.value && 'at-risk')}
          aria-label={`${profile.name}: profile and settings`}
          {...link('profile')}
        >
          <span class="name">{profile.name}</span>
          <Icon name="settings" />
          <span class="phone-only">Settings</span>
        </a>
      </header>
      <main tabIndex={-1} data-screen={current.value}>
        <h1 class="unseen">{SCREENS[current.value].title}</h1>
        <div key={current.value}>
          <CurrentScreen />
        </div>
      </main>
      <Overlays />
      <SaveProblem />
    </>
  );
}

function CannotStart({ error }: { error: unknown }): ComponentChildren {
  return (
    <main class="sheet stack">
      <h1>Spearhit could not start</h1>
      <Message tone="bad">{messageOf(error)}</Message>
      <Button onClick={() => location.reload()}>Try again</Button>
    </main>
  );
}

/** When the focused control has gone, a keyboard user carries on from the screen's next step. */
function keepFocusIn(root: Element): void {
  let focused: Node | undefined;
  root.addEventListener('focusin', ({ target }) => (focused = target as Node));
  new MutationObserver(() => {
    if (!focused || focused.isConnected || document.activeElement !== document.body) return;
    const next = root.querySelector<HTMLElement>('[data-next-step]') ?? root.querySelector('main');
    next?.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}

export async function startApp(root: Element): Promise<void> {
  try {
    await openBackend();
    await openProfile();
    await loadSettings();
  } catch (error) {
    render(<CannotStart error={error} />, root);
    return;
  }
  resumeSaving();
  guardDoubleTaps();
  addEventListener('hashchange', () => run(followAddress));
  addEventListener('click', dismissToast, { capture: true });
  addEventListener('keydown', stepByKey);
  for (const gesture of ['click', 'keydown'])
    addEventListener(gesture, allowSound, { capture: true });
  backend.store.onChange(() =>
    run(() => Promise.all([loadSettings(), SCREENS[current.value].refresh?.()])),
  );
  run(followAddress);
  run(protectData);
  keepFocusIn(root);
  render(<App />, root);
}
