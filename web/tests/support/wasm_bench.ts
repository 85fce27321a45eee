// Prints the frames of `bench` from the site that is named, for bench/wasm.py.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Core, type TableFiles } from '../../src/backend/core';

const read = (file: string): Buffer<ArrayBuffer> => readFileSync(join(process.argv[2] ?? '', file));
const core = new Core(new WebAssembly.Module(read('spearhit.wasm')));
const files = JSON.parse(read('tables.json').toString()) as TableFiles['files'];
core.mount({ files, bytes: read('tables.bin') });
// The first run is mostly of code that Node has not yet optimised.
for (let run = 0; run < 3; run++)
  core.answer('bench', '', undefined, {
    hear: (frames) => process.stdout.write(frames),
    wanted: () => true,
  });
