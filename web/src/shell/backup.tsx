// Keeping a browser from erasing the player's data. Safari does so after seven days without a
// visit, unless the page has been granted lasting storage or is on the Home Screen.

import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { hasImportedGames, onAnySave } from '../backend/index';
import { backend } from '../verbs';
import { closeDialog, openDialog } from '../view/dialog';
import { download, pickFile } from '../view/files';
import { run } from '../view/tasks';
import { notify } from '../view/toast';
import { Button, Card, Message } from '../view/widgets';
import { countRecords } from './profile';
import { importBackup } from './profile_import';

const REMINDED_KEY = 'spearhit-backup-reminded';
const REMINDER_MILLISECONDS = 3 * 24 * 3600 * 1000;

/** The browser has refused lasting storage, and there is something to lose. */
export const dataAtRisk = signal(false);

function isInstalled(): boolean {
  return matchMedia('(display-mode: standalone)').matches;
}

/** On an iPhone or iPad, a page on the Home Screen has storage of its own, which starts empty. */
function installsEmpty(): boolean {
  return 'standalone' in navigator;
}

async function hasWork(): Promise<boolean> {
  for (const kind of ['play', 'game', 'chart', 'review', 'assignment'] as const)
    if (await countRecords(kind)) return true;
  return hasImportedGames();
}

function backupName(extension: string): string {
  return `spearhit-${new Date().toISOString().slice(0, 10)}.${extension}`;
}

export async function downloadBackup(): Promise<void> {
  download(backupName('json'), await backend.store.exportAll());
}

/** Opens the share sheet, or where there is none saves a file. Android shares only a text file. */
async function shareBackup(): Promise<void> {
  const data = await backend.store.exportAll();
  const files = [new File([data], backupName('txt'), { type: 'text/plain' })];
  try {
    await navigator.share({ files });
  } catch (error) {
    if (error instanceof DOMException && error.name === 'AbortError') return;
    download(backupName('json'), data);
  }
}

async function copyData(): Promise<void> {
  // Safari allows the copy only if it is begun in the tap, before the data is ready.
  const text = backend.store.exportAll().then((data) => new Blob([data], { type: 'text/plain' }));
  await navigator.clipboard.write([new ClipboardItem({ 'text/plain': text })]);
  notify('Copied. Now add Spearhit to the Home Screen.');
}

async function pasteData(): Promise<void> {
  await importBackup(new Blob([await navigator.clipboard.readText()]));
}

function offerHomeScreen(): void {
  openDialog('Keep your games safe', () => (
    <>
      <p>
        This browser may erase your games if you stay away for a week. The Home Screen keeps them.
      </p>
      {installsEmpty() ? (
        <ol class="method">
          <li>
            <Button look="primary" onClick={copyData}>
              Copy my games
            </Button>
          </li>
          <li>Tap the browser's Share button, then "Add to Home Screen".</li>
          <li>Open Spearhit from there, and tap "Paste my games".</li>
        </ol>
      ) : (
        <p>
          Choose "Add to Home Screen" or "Install" in the browser's menu. Your games go with it.
        </p>
      )}
      <Button onClick={shareBackup}>Send myself a backup</Button>
    </>
  ));
}

function offerPaste(): void {
  openDialog('Bring your games', () => (
    <>
      <p>
        If you have used Spearhit in the browser, tap "Copy my games" in its Settings there, then
        come back.
      </p>
      <Button look="primary" onClick={pasteData}>
        Paste my games
      </Button>
      <Button onClick={async () => importBackup(await pickFile())}>Import a backup</Button>
      <Button onClick={closeDialog}>I have none</Button>
    </>
  ));
}

function isReminderDue(): boolean {
  if (Date.now() - Number(localStorage.getItem(REMINDED_KEY)) < REMINDER_MILLISECONDS) return false;
  localStorage.setItem(REMINDED_KEY, String(Date.now()));
  return true;
}

/** Asks for lasting storage once there is something to keep, and speaks up if it is refused. */
export async function protectData(): Promise<void> {
  if (backend.kind === 'server') return;
  let asked = false;
  const ask = async (): Promise<void> => {
    const wanted = !asked && (await hasWork());
    if (!wanted || asked) return;
    asked = true;
    // Firefox does not answer until the player has.
    const granted = 'storage' in navigator ? navigator.storage.persist() : Promise.resolve(false);
    void granted
      .catch(() => false)
      .then((lasting) => {
        dataAtRisk.value = !lasting && !isInstalled();
        if (dataAtRisk.value && isReminderDue())
          notify('This browser may erase your games.', 'advice', {
            label: 'Keep them safe',
            onClick: offerHomeScreen,
          });
      });
  };
  onAnySave(() => run(ask));
  await ask();
  if (isInstalled() && installsEmpty() && !(await hasWork()) && isReminderDue()) offerPaste();
}

export function Backup(): ComponentChildren {
  if (backend.kind === 'server') return null;
  return (
    <Card title="Keep your games safe">
      {dataAtRisk.value && (
        <Message tone="plain">
          This browser may erase your games if you stay away for a week.
        </Message>
      )}
      <Button look="primary" onClick={shareBackup}>
        Send myself a backup
      </Button>
      {!isInstalled() && <Button onClick={offerHomeScreen}>Put it on the Home Screen</Button>}
      {installsEmpty() &&
        (isInstalled() ? (
          <Button onClick={pasteData}>Paste my games</Button>
        ) : (
          <Button onClick={copyData}>Copy my games</Button>
        ))}
    </Card>
  );
}
