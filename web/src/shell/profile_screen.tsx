// Settings, profiles, and moving the data to another device.

import type { Profile } from '../backend/types';
import { plural } from '../board/model';
import { backend } from '../verbs';
import { askName, confirmThen } from '../view/dialog';
import { h, type View } from '../view/dom';
import { download, pickFile } from '../view/files';
import { notify } from '../view/notices';
import {
  Button,
  Card,
  Choice,
  IconButton,
  Row,
  Select,
  Switch,
  type Options,
} from '../view/widgets';
import { openProfile, profile, switchProfile } from './profile';
import { goTo, type Screen } from './screen';
import { changeSettings, loadSettings, settings, type Settings } from './settings';

const THEMES: Options<Settings['theme']> = [
  ['tournament', 'Tournament'],
  ['contrast', 'High contrast'],
];
const TEXT_SIZES: Options<Settings['text']> = [
  ['large', 'Large'],
  ['larger', 'Larger'],
];
const EFFORTS: Options<Settings['effort']> = [
  ['quick', 'Quick'],
  ['normal', 'Normal'],
  ['long', 'Long'],
];
const NOTATIONS: Options<Settings['notation']> = [
  ['', 'As the rule set has them'],
  ['numeric', 'Numbers, 1 to 32'],
  ['algebraic', 'Letters and ranks, a1 to h8'],
  ['jamaican', 'Jamaican'],
];

let profiles: Profile[] = [];

async function refresh(): Promise<void> {
  profiles = await backend.store.profiles();
}

async function rename(name: string): Promise<void> {
  await backend.store.renameProfile(profile.id, name);
  await openProfile();
  await refresh();
}

function remove({ id, name }: Profile): void {
  confirmThen(
    `Delete ${name}?`,
    'Their games, charts and drill history go too. This cannot be undone.',
    'Delete',
    async () => {
      await backend.store.deleteProfile(id);
      await refresh();
    },
  );
}

async function exportAll(): Promise<void> {
  download(
    `spearhit-${new Date().toISOString().slice(0, 10)}.json`,
    await backend.store.exportAll(),
  );
}

async function importAll(): Promise<void> {
  const { profiles: newProfiles, added, updated } = await backend.store.importAll(await pickFile());
  await Promise.all([refresh(), loadSettings()]);
  const counts = `${plural(newProfiles, 'new profile')}, ${plural(added, 'new record')} and ${updated} updated`;
  notify(
    newProfiles + added + updated
      ? `Imported ${counts}.`
      : 'Nothing to add: all of that file is here already.',
  );
}

function Preferences(): View {
  return (
    <Card title="Settings">
      <Choice
        label="Colours"
        options={THEMES}
        value={settings.theme}
        onchange={(theme) => changeSettings({ theme })}
      />
      <Choice
        label="Text"
        options={TEXT_SIZES}
        value={settings.text}
        onchange={(text) => changeSettings({ text })}
      />
      <Select
        label="Names of the squares"
        options={NOTATIONS}
        value={settings.notation}
        onchange={(notation) => changeSettings({ notation })}
      />
      <Switch
        label="Show square numbers"
        value={settings.numbers}
        onchange={(numbers) => changeSettings({ numbers })}
      />
      <Switch
        label="Animate moves"
        value={settings.animation}
        onchange={(animation) => changeSettings({ animation })}
      />
      <Choice
        label="Thinking time for analysis"
        options={EFFORTS}
        value={settings.effort}
        onchange={(effort) => changeSettings({ effort })}
      />
      <Button onclick={() => goTo('lesson')}>The rules in two minutes</Button>
    </Card>
  );
}

function Profiles(): View {
  const create = async (name: string): Promise<void> =>
    switchProfile((await backend.store.createProfile(name)).id);
  return (
    <Card title="Profiles">
      <p class="soft">Each has its own games, charts, drills and settings.</p>
      <ul class="list">
        {profiles.map((each) => (
          <li key={each.id}>
            <button
              type="button"
              class="item"
              aria-current={each.id === profile.id}
              onclick={() => switchProfile(each.id)}
            >
              <strong>{each.name}</strong>
              <span class="soft">
                {each.id === profile.id ? 'In use' : 'Switch to this profile'}
              </span>
            </button>
            {each.id !== profile.id && (
              <IconButton icon="bin" label={`Delete ${each.name}`} onclick={() => remove(each)} />
            )}
          </li>
        ))}
      </ul>
      <Row>
        <Button onclick={() => askName('New profile', '', 'Create', create)}>New profile</Button>
        <Button onclick={() => askName('Rename this profile', profile.name, 'Rename', rename)}>
          Rename
        </Button>
      </Row>
    </Card>
  );
}

function Data(): View {
  const place = backend.kind === 'server' ? 'on this computer' : 'in this browser';
  return (
    <Card title="Your data">
      <p class="soft">{`It is kept ${place} and sent nowhere. One file holds every profile, as a backup or for another device.`}</p>
      <Row>
        <Button onclick={exportAll}>Export everything</Button>
        <Button onclick={importAll}>Import a file</Button>
      </Row>
    </Card>
  );
}

export const profileScreen: Screen = {
  title: 'Profile and settings',
  enter: refresh,
  refresh,
  view: () => (
    <div class="sheet cards">
      <Preferences />
      <div class="stack">
        <Profiles />
        <Data />
        <p class="soft">
          The book's lines are from <cite>The Secrets of Spanish Pool Checkers, Book II</cite>{' '}
          (1950), by Clyde "Kingrow" Black and Archie "Professor" Waters.
        </p>
      </div>
    </div>
  ),
};
