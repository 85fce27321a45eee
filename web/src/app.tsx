// The frame around every screen, and the address that picks one.

import { analyseScreen } from './analyse/screen';
import { stepByKey } from './board/stage';
import { bookScreen } from './book/screen';
import { drillScreen } from './drill/screen';
import { endingsScreen } from './endings/screen';
import { lessonScreen } from './lesson/screen';
import { playScreen } from './play/screen';
import { backend, openBackend } from './verbs';
import { closeDialog, Overlays } from './view/dialog';
import { classes, h, type View } from './view/dom';
import { Icon } from './view/icons';
import { isWorking, messageOf, run, startDrawing } from './view/loop';
import { dismissNotice } from './view/notices';
import { Button, Message } from './view/widgets';
import { openProfile, profile } from './shell/profile';
import { profileScreen } from './shell/profile_screen';
import { address, type Screen, type ScreenName } from './shell/screen';
import { loadSettings } from './shell/settings';

const SCREENS: Record<ScreenName, Screen> = {
  play: playScreen,
  analyse: analyseScreen,
  book: bookScreen,
  drill: drillScreen,
  endings: endingsScreen,
  lesson: lessonScreen,
  profile: profileScreen,
};
const MENU = ['play', 'analyse', 'book', 'drill', 'endings'] as const;

let current: ScreenName = 'play';

async function followAddress(): Promise<void> {
  // A link that was passed on may have had its moves' question marks unescaped.
  const [name = '', ...query] = location.hash.slice(1).split('?');
  SCREENS[current].leave?.();
  closeDialog();
  dismissNotice();
  current = Object.keys(SCREENS).includes(name) ? (name as ScreenName) : 'play';
  // What was handed over is used once: a reload must not bring it back over later work.
  history.replaceState(null, '', address(current));
  document.title = `${SCREENS[current].title} · Spearhit`;
  document.querySelector('main')?.focus({ preventScroll: true });
  scrollTo(0, 0);
  await SCREENS[current].enter(new URLSearchParams(query.join('?')));
}

/** A damaged record may stop one screen from drawing, but must leave the menu. */
function CurrentScreen(): View {
  try {
    return SCREENS[current].view();
  } catch (error) {
    return (
      <p
        class="message bad"
        role="alert"
      >{`This screen could not be drawn: ${messageOf(error)}`}</p>
    );
  }
}

function App(): View {
  const link = (name: ScreenName): JSX.IntrinsicElements['a'] => ({
    href: address(name),
    'aria-current': name === current && 'page',
  });
  return [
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
      <a class="profile" aria-label={`${profile.name}: profile and settings`} {...link('profile')}>
        <span>{profile.name}</span>
        <Icon name="settings" />
      </a>
    </header>,
    <main tabindex="-1" data-screen={current}>
      <h1 class="unseen">{SCREENS[current].title}</h1>
      <div key={current}>
        <CurrentScreen />
      </div>
    </main>,
    <Overlays />,
  ];
}

function CannotStart({ error }: { error: unknown }): View {
  return (
    <main class="sheet stack">
      <h1>Spearhit could not start</h1>
      <Message tone="bad">{messageOf(error)}</Message>
      <Button onclick={() => location.reload()}>Try again</Button>
    </main>
  );
}

export async function startApp(root: Element): Promise<void> {
  try {
    await openBackend();
    await openProfile();
    await loadSettings();
  } catch (error) {
    startDrawing(root, () => <CannotStart error={error} />);
    return;
  }
  addEventListener('hashchange', () => run(followAddress));
  addEventListener('click', dismissNotice, { capture: true });
  addEventListener('keydown', stepByKey);
  backend.store.onChange(() => run(() => SCREENS[current].refresh?.()));
  run(followAddress);
  startDrawing(root, App);
}
