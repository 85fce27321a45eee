// Keeping the host's larger endgame tables on this device.

import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { KeptTables, hostedFiles } from '../backend/hosted_tables';
import { downloadHostedList } from '../backend/standalone';
import { backend } from '../verbs';
import { confirmThen } from '../view/dialog';
import { Task } from '../view/tasks';
import { Button, Card, ProgressBar } from '../view/widgets';

let kept: KeptTables | undefined;
/** In bytes. Undefined if the host has no such tables, or the browser can keep none. */
const sizes = signal<{ all: number; missing: number } | undefined>(undefined);
const keeping = new Task();

function total(files: readonly { size: number }[]): number {
  return files.reduce((sum, { size }) => sum + size, 0);
}

function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / 1e6)} MB`;
}

export async function refreshEndings(): Promise<void> {
  if (backend.kind === 'server') return;
  const hosted = kept ? undefined : await downloadHostedList().catch(() => undefined);
  if (hosted) kept ??= new KeptTables(hosted);
  const missing = await kept?.missing().catch(() => undefined);
  sizes.value = kept &&
    missing && { all: total(hostedFiles(kept.tables)), missing: total(missing) };
}

async function keepAll(): Promise<void> {
  const onKept = (bytes: number): void => {
    sizes.value &&= { ...sizes.value, missing: sizes.value.missing - bytes };
  };
  await keeping.start(async (stop) => kept?.keepAll(onKept, stop)).finally(refreshEndings);
}

function remove(): void {
  confirmThen(
    'Remove the endings from this device?',
    'They will be fetched again as you meet them. Your games are not touched.',
    'Remove',
    async () => {
      await kept?.removeAll();
      await refreshEndings();
    },
  );
}

export function EndingsCard(): ComponentChildren {
  if (!sizes.value || !kept) return null;
  const { all, missing } = sizes.value;
  const pieces = Math.max(
    ...Object.keys(kept.tables.sizes).map((name) =>
      (name.match(/\d/g) ?? []).reduce((sum, count) => sum + Number(count), 0),
    ),
  );
  return (
    <Card title="Exact endings">
      <p class="soft">
        {missing === 0
          ? `This site's Pool endings, of up to ${pieces} pieces, are all on this device. They take ${megabytes(all)}.`
          : `Pool endings of up to ${pieces} pieces are fetched as you meet them. If you keep them all, they work offline, and the engine sees them coming.`}
      </p>
      {keeping.running ? (
        <>
          <ProgressBar label="Fetching the endings" done={all - missing} total={all} />
          <Button onClick={() => keeping.stop()}>Stop fetching</Button>
        </>
      ) : (
        missing > 0 && <Button onClick={keepAll}>{`Keep them all (${megabytes(missing)})`}</Button>
      )}
      {!keeping.running && missing < all && <Button onClick={remove}>Remove them</Button>}
    </Card>
  );
}
