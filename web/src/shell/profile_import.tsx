// Importing an export file. Two people may share a name, so the user says who is who.

import { signal } from '@preact/signals';
import type { Joins, Profile, UnknownProfile } from '../backend';
import { plural } from '../board/model';
import { backend } from '../verbs';
import { closeDialog, openDialog } from '../view/dialog';
import { notify } from '../view/toast';
import { Button, Select } from '../view/widgets';
import { countRecords, profile } from './profile';
import { loadSettings } from './settings';

/** Every profile, for the screen that lists them. */
export const profiles = signal<Profile[]>([]);

export async function refreshProfiles(): Promise<void> {
  profiles.value = await backend.store.profiles();
}

async function importJoining(file: Blob, joins: Joins): Promise<void> {
  const { profiles: newProfiles, added, updated } = await backend.store.importAll(file, joins);
  await Promise.all([refreshProfiles(), loadSettings()]);
  closeDialog();
  const counts = `${plural(newProfiles, 'new profile')}, ${plural(added, 'new record')} and ${updated} updated`;
  notify(
    newProfiles + added + updated
      ? `Imported ${counts}.`
      : 'Nothing to add: all of that file is here already.',
  );
}

/** On a new device the profile in use has no drills or games yet, so nothing can be mixed up. */
async function likelyJoins(unknown: readonly UnknownProfile[]): Promise<Joins> {
  const namesake = unknown.find(({ name }) => name === profile.name);
  const kept = await Promise.all((['review', 'mistake', 'game'] as const).map(countRecords));
  return namesake && !kept.some(Boolean) ? { [namesake.identity]: profile.id } : {};
}

export async function importBackup(file: Blob): Promise<void> {
  const [unknown] = await Promise.all([backend.store.unknownProfiles(file), refreshProfiles()]);
  if (unknown.length === 0) return importJoining(file, {});
  const joins = signal(await likelyJoins(unknown));
  const options = profiles.value.map(
    ({ id, name }) => [id, `The same person as ${name} here`] as const,
  );
  openDialog('Whose data is this?', () => (
    <>
      <p>Joining two profiles puts their games and drills together, and cannot be undone.</p>
      {unknown.map(({ identity, name }) => (
        <Select
          label={`${name}, in the file, is`}
          options={[['', 'Someone new'], ...options]}
          value={joins.value[identity] ?? ''}
          onChange={(id) => (joins.value = { ...joins.value, [identity]: id })}
        />
      ))}
      <Button look="primary" onClick={() => importJoining(file, joins.value)}>
        Import
      </Button>
    </>
  ));
}
