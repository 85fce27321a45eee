// Settings, profiles, and moving the data to another device.

import type { ComponentChildren } from 'preact';
import type { Profile } from '../backend/types';
import { backend } from '../verbs';
import { askName, confirmThen } from '../view/dialog';
import { pickFile } from '../view/files';
import {
  Button,
  Card,
  Choice,
  IconButton,
  Item,
  Row,
  Select,
  Switch,
  type Options,
} from '../view/widgets';
import { Backup, dataAtRisk, downloadBackup } from './backup';
import { EndingsCard, refreshEndings } from './endings_card';
import { openProfile, profile, switchProfile } from './profile';
import { importBackup, profiles, refreshProfiles } from './profile_import';
import { goTo, type Screen } from './screen';
import { bindSetting, type Settings } from './settings';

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

async function rename(name: string): Promise<void> {
  await backend.store.renameProfile(profile.id, name);
  await openProfile();
  await refreshProfiles();
}

function remove({ id, name }: Profile): void {
  confirmThen(
    `Delete ${name}?`,
    'Their games, charts and drill history go too. This cannot be undone.',
    'Delete',
    async () => {
      await backend.store.deleteProfile(id);
      await refreshProfiles();
    },
  );
}

function Preferences(): ComponentChildren {
  return (
    <Card title="Settings">
      <Choice label="Colours" options={THEMES} {...bindSetting('theme')} />
      <Choice label="Text" options={TEXT_SIZES} {...bindSetting('text')} />
      <Select label="Names of the squares" options={NOTATIONS} {...bindSetting('notation')} />
      <Switch label="Show square numbers" {...bindSetting('numbers')} />
      <Switch label="Animate moves" {...bindSetting('animation')} />
      <Switch label="Sound of the moves" {...bindSetting('sound')} />
      <Choice label="Thinking time for analysis" options={EFFORTS} {...bindSetting('effort')} />
      <Button onClick={() => goTo('lesson')}>The rules in two minutes</Button>
    </Card>
  );
}

function Profiles(): ComponentChildren {
  const create = async (name: string): Promise<void> =>
    switchProfile((await backend.store.createProfile(name)).id);
  return (
    <Card title="Profiles">
      <p class="soft">Each has its own games, charts, drills and settings.</p>
      <ul class="list">
        {profiles.value.map((each) => (
          <li key={each.id}>
            <Item current={each.id === profile.id} onClick={() => switchProfile(each.id)}>
              <strong>{each.name}</strong>
              <span class="soft">
                {each.id === profile.id ? 'In use' : 'Switch to this profile'}
              </span>
            </Item>
            {each.id !== profile.id && (
              <IconButton icon="bin" label={`Delete ${each.name}`} onClick={() => remove(each)} />
            )}
          </li>
        ))}
      </ul>
      <Row>
        <Button onClick={() => askName('New profile', '', 'Create', create)}>New profile</Button>
        <Button onClick={() => askName('Rename this profile', profile.name, 'Rename', rename)}>
          Rename
        </Button>
      </Row>
    </Card>
  );
}

function Data(): ComponentChildren {
  const place = backend.kind === 'server' ? 'on this computer' : 'in this browser';
  return (
    <Card title="Your data">
      <p class="soft">{`It is kept ${place} and sent nowhere. One file holds every profile, as a backup or for another device.`}</p>
      <Row>
        <Button onClick={downloadBackup}>Export everything</Button>
        <Button onClick={async () => importBackup(await pickFile())}>Import a file</Button>
      </Row>
    </Card>
  );
}

export const profileScreen: Screen = {
  title: 'Profile and settings',
  enter: () => Promise.all([refreshProfiles(), refreshEndings()]),
  refresh: refreshProfiles,
  View: () => (
    <div class="sheet cards">
      {dataAtRisk.value && <Backup />}
      <Preferences />
      <div class="stack">
        <Profiles />
        {!dataAtRisk.value && <Backup />}
        <Data />
        <EndingsCard />
        <p class="soft">
          The book's lines are from <cite>The Secrets of Spanish Pool Checkers, Book II</cite>{' '}
          (1950), by Clyde "Kingrow" Black and Archie "Professor" Waters.
        </p>
      </div>
    </div>
  ),
};
