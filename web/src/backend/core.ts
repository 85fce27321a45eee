// One instance of spearhit.wasm; apps/wasm/exports.c is the other side. Its calls block, so in a
// browser it lives in a worker.

import { decompress } from 'fzstd';
import type { Blocks } from './blocks';
import { sharedMemory } from './engine_file';
import type { MemoryBlocks } from './held_blocks';
import type { HostedTables } from './hosted_tables';

/** The table files, one after another. */
export interface TableFiles {
  readonly files: readonly { readonly path: string; readonly size: number }[];
  readonly bytes: Uint8Array;
  readonly hosted?: HostedTables | undefined;
}

/** Files that are read a piece at a time, each known by its place in the list. */
export interface HostedFiles {
  list(): { readonly path: string; readonly size: number; readonly whole: boolean }[];
  read(number: number, offset: number, into: Uint8Array, wanted: () => boolean): boolean;
  discard(number: number): void;
}

/** What another worker needs to run threads of the same engine. */
export interface HelperSetup {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly stackTop: number;
}

/** Only in the threaded build; src/platform/wasi_threads is the other side. */
interface ThreadExports {
  readonly __stack_pointer: WebAssembly.Global;
  newStack(): number;
  serve(): void;
}

interface Exports extends Partial<ThreadExports> {
  readonly memory: WebAssembly.Memory;
  _initialize(): void;
  allocate(size: number): number;
  mount(path: number, bytes: number, size: number): number;
  mountHosted(path: number, number: number, size: number, whole: boolean): number;
  answer(verb: number, form: number, formLength: number, file: number, fileLength: number): void;
}

interface Listener {
  hear(frames: string): void;
  /** Asked often during long work; false stops it. */
  wanted(): boolean;
  /** For a verb that uses the collection of games. */
  readonly blocks?: Blocks | MemoryBlocks;
}

const WASI_CALENDAR_CLOCK = 0;
const WASI_NOT_SUPPORTED = 58;

function expand(frame: Uint8Array, into: Uint8Array): boolean {
  try {
    const expanded = decompress(frame);
    into.set(expanded);
    return expanded.length === into.length;
  } catch {
    return false;
  }
}

export class Core {
  private readonly exports: Exports;
  private readonly memory: WebAssembly.Memory;
  private listener: Listener | undefined;
  private hosted: HostedFiles | undefined;

  constructor(
    private readonly module: WebAssembly.Module,
    helped?: WebAssembly.Memory,
  ) {
    const shares = WebAssembly.Module.imports(module).some(({ kind }) => kind === 'memory');
    const shared = helped ?? (shares ? sharedMemory() : undefined);
    const page = {
      hear: (at: number, count: number) => this.listener?.hear(this.text(at, count)),
      wanted: () => this.listener?.wanted(),
      expand: (frameAt: number, frameSize: number, at: number, count: number) =>
        expand(this.bytes(frameAt, frameSize), this.bytes(at, count)),
      readHosted: (number: number, offset: number, at: number, count: number) =>
        this.hosted?.read(number, offset, this.bytes(at, count), () => !!this.listener?.wanted()),
      discardHosted: (number: number) => this.hosted?.discard(number),
    };
    const imports = {
      ...(shared && { env: { memory: shared } }),
      page,
      blocks: this.blockCalls(),
      wasi_snapshot_preview1: this.systemCalls(module),
    };
    this.exports = new WebAssembly.Instance(module, imports).exports as unknown as Exports;
    this.memory = shared ?? this.exports.memory;
    if (!helped) this.exports._initialize();
  }

  get hasThreads(): boolean {
    return 'serve' in this.exports;
  }

  /** Undefined if there is no room for one more. */
  helperSetup(): HelperSetup | undefined {
    const stackTop = this.exports.newStack?.();
    return stackTop ? { module: this.module, memory: this.memory, stackTop } : undefined;
  }

  /** Never returns. */
  static help({ module, memory, stackTop }: HelperSetup): void {
    const exports = new Core(module, memory).exports as ThreadExports;
    exports.__stack_pointer.value = stackTop;
    exports.serve();
  }

  /** Makes the files readable under the home folder. */
  mount({ files, bytes }: TableFiles): void {
    let at = this.copyIn(bytes);
    for (const { path, size } of files) {
      const name = this.copyIn(new TextEncoder().encode(`./${path}`));
      if (!this.exports.mount(name, at, size)) throw new Error('out of memory');
      at += size;
    }
  }

  mountHosted(files: HostedFiles): void {
    this.hosted = files;
    files.list().forEach(({ path, size, whole }, number) => {
      const name = this.copyIn(new TextEncoder().encode(`./${path}`));
      if (!this.exports.mountHosted(name, number, size, whole)) throw new Error('out of memory');
    });
  }

  answer(verb: string, form: string, file: Uint8Array | undefined, listener: Listener): void {
    const encoder = new TextEncoder();
    const bytes = encoder.encode(form);
    this.listener = listener;
    this.exports.answer(
      this.copyIn(encoder.encode(verb)),
      this.copyIn(bytes),
      bytes.length,
      file ? this.copyIn(file) : 0,
      file?.length ?? 0,
    );
  }

  private bytes(at: number, count: number): Uint8Array {
    return new Uint8Array(this.memory.buffer, at >>> 0, count);
  }

  /** A decoder refuses shared memory, so it gets a copy. */
  private text(at: number, count: number): string {
    return new TextDecoder().decode(this.bytes(at, count).slice());
  }

  private copyIn(bytes: Uint8Array): number {
    const at = this.exports.allocate(bytes.length + 1);
    if (at === 0) throw new Error('out of memory');
    this.bytes(at, bytes.length).set(bytes);
    return at;
  }

  /** src/platform/wasi/block_store.c calls the rest only if `open` says that there are blocks. */
  private blockCalls(): WebAssembly.ModuleImports {
    const text = (at: number): string =>
      this.text(at, new Uint8Array(this.memory.buffer, at >>> 0).indexOf(0));
    let found: Uint8Array = new Uint8Array();
    const offer = (bytes: Uint8Array | string = ''): number =>
      (found = typeof bytes === 'string' ? new TextEncoder().encode(bytes) : bytes).length;
    const blocks = (): Listener['blocks'] => this.listener?.blocks;
    return {
      open: () => blocks() !== undefined,
      end: (keep: number) => blocks()?.end(keep !== 0),
      write: (name: number, at: number, count: number) =>
        blocks()?.write(text(name), this.bytes(at, count).slice()),
      erase: () => blocks()?.erase(),
      read: (name: number) => offer(blocks()?.read(text(name))),
      readSaved: (id: number, field: number) => offer(blocks()?.readSaved(text(id), text(field))),
      listSaved: () => offer(blocks()?.listSaved()),
      take: (at: number) => this.bytes(at, found.length).set(found),
    };
  }

  /** The C library names more calls than we use. It gets a clock and an empty environment. */
  private systemCalls(module: WebAssembly.Module): WebAssembly.ModuleImports {
    const view = (): DataView => new DataView(this.memory.buffer);
    const names = WebAssembly.Module.imports(module).map(({ name }) => name);
    return {
      ...Object.fromEntries(names.map((name) => [name, () => WASI_NOT_SUPPORTED])),
      environ_get: () => 0,
      environ_sizes_get: (countAt: number, sizeAt: number) => {
        for (const at of [countAt, sizeAt]) view().setUint32(at, 0);
        return 0;
      },
      clock_time_get: (clock: number, _precision: bigint, at: number) => {
        // Each worker counts from its own start, and threads must agree.
        const milliseconds =
          clock === WASI_CALENDAR_CLOCK ? Date.now() : performance.timeOrigin + performance.now();
        view().setBigUint64(at, BigInt(Math.round(milliseconds * 1e6)), true);
        return 0;
      },
    };
  }
}
