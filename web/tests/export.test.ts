// The export file's reader, without a browser: the fuzzer's corpus, and files that were passed on.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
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
  await assert.rejects(imported(new Blob([new Uint8Array((64 << 20) + 1)])), /over 64 MB/);
});
