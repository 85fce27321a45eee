// The export file's reader, without a browser: the fuzzer's corpus, and files that were passed on.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { exportArchive } from '../src/backend/archive';
import { LATEST, nextVersion, type Row } from '../src/backend/table';
import { fuzz, imported } from './support/fuzz_export';
import { setting } from './support/hosts';

const SAMPLE = readFileSync(join(setting('SAMPLES'), 'export-1-records.json'), 'utf8');
const CORPUS = join(setting('SAMPLES'), '../../fuzz/corpus/export');

void it('replays the corpus, and each file of it less any one byte', async () => {
  const files = readdirSync(CORPUS).map((name) => readFileSync(join(CORPUS, name)));
  assert.notEqual(files.length, 0);
  for (const file of files) {
    for (let at = 0; at <= file.length; at++) await fuzz(file.filter((_, index) => index !== at));
  }
});

void it('reads a file that was pasted into a message', async () => {
  const clean = await imported(new Blob([SAMPLE]));
  const texts = (rows: typeof clean): string[] => rows.map((row) => row.text);
  for (const text of [`\`\`\`json\n${SAMPLE}\`\`\``, `Here it is:\n${SAMPLE}\n-- \nAnn\x1a`]) {
    assert.deepEqual(texts(await imported(new Blob([text]))), texts(clean));
  }
});

void it('names what is wrong with one that cannot be read', async () => {
  const curled = SAMPLE.replace(/"([^"]*)"/g, '“$1”');
  await assert.rejects(imported(new Blob([curled])), /curled its quotes/);
  await assert.rejects(imported(new Blob([SAMPLE.replace(',', ',,')])), /damaged.*position \d+/);
});

const OWNER: Row = { profile: '', kind: 'profile', id: 'p', saved: 1, earlier: '', text: 'Ann' };
const GAME: Row = { profile: 'p', kind: 'game', id: 'g', saved: 1, earlier: '', text: '' };

void it('imports the largest file that it will export, and refuses a byte more both ways', async () => {
  const room = (256 << 20) - exportArchive([OWNER, GAME]).size;
  const text = 'x'.repeat(room);
  const largest = exportArchive([OWNER, { ...GAME, text }]);
  assert.ok((await imported(largest)).some((row) => row.text === text));
  await assert.rejects(imported(new Blob([largest, ' '])), /over 256 MB/);
  assert.throws(
    () => exportArchive([OWNER, { ...GAME, text: `é${text.slice(1)}` }]),
    /Nothing was exported: the file would be 257 MB/,
  );
});

void it('imports an edit of a record that had the latest time there can be', async () => {
  const edited = { ...GAME, ...nextVersion('edited', { ...GAME, saved: LATEST }) };
  assert.equal((await imported(exportArchive([OWNER, edited]))).at(-1)?.text, 'edited');
});
