// Runs in a worker: reads the host's tables for the engine, whose calls cannot wait for a promise.
// Nothing here checks the bytes. The engine checks each block, and discards a file that fails.

import type { HostedFiles } from './core';
import { KeptTables, WHOLE, hostedFiles } from './hosted_tables';
import type { HostedTables, KeptPiece } from './hosted_tables';

// TypeScript cannot hold a page's types and a worker's at once.
declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** A fetch brings in this much, so that a block's neighbours cost no second trip. */
const PAGE_BYTES = 1 << 13;
const MOST_PAGES_IN_MEMORY = 1024;
/** In one request. A job that wants more, such as a search for cooks, goes on with opinions. */
const MOST_FETCHES = 400;
const TIMEOUT_MILLISECONDS = 5000;
/** After a timeout, so that a bad connection does not hold up every move. */
const REST_MILLISECONDS = 4 * TIMEOUT_MILLISECONDS;
const PARTIAL_CONTENT = 206;

interface ReadFile {
  readonly path: string;
  readonly url: string;
  readonly size: number;
  /** By where they start. */
  readonly pieces: Map<number, Blob>;
}

function isWhole({ pieces }: ReadFile): boolean {
  return pieces.has(WHOLE);
}

export class HostedReader implements HostedFiles {
  private readonly files: readonly ReadFile[];
  private readonly kept: KeptTables;
  private readonly pages = new Map<string, Uint8Array>();
  /** What the request under way has done, which is stored once it ends. */
  private work: { fetches: number; added: KeptPiece[]; dropped: string[] } | undefined;
  private restUntil = 0;
  private mounted = '';

  /** `mount` gives the files to the engine, which then opens its tables afresh. */
  constructor(
    tables: HostedTables,
    private readonly mount: (files: HostedFiles) => void,
  ) {
    this.files = hostedFiles(tables).map(({ name, url, size }) => ({
      path: `tables/pool/${name}.table`,
      url,
      size,
      pieces: new Map(),
    }));
    this.kept = new KeptTables(tables);
    this.kept.changes.onmessage = () => void this.load();
  }

  /** A browser that keeps nothing can still fetch. */
  async load(): Promise<void> {
    const pieces = await this.kept.pieces().catch(() => []);
    const byUrl = new Map(this.files.map((file) => [file.url, file.pieces]));
    for (const each of byUrl.values()) each.clear();
    for (const { url, start, bytes } of pieces) byUrl.get(url)?.set(start, bytes);
    const state = this.files.map(isWhole).join();
    if (state !== this.mounted) this.mount(this);
    this.mounted = state;
  }

  list(): ReturnType<HostedFiles['list']> {
    return this.files.map((file) => ({ ...file, whole: isWhole(file) }));
  }

  read(number: number, offset: number, into: Uint8Array, wanted: () => boolean): boolean {
    const file = this.files[number];
    for (let done = 0; file && done < into.length;) {
      const within = (offset + done) % PAGE_BYTES;
      const page = this.page(file, offset + done - within, wanted);
      const part = page?.subarray(within, within + into.length - done);
      if (!part?.length) return false;
      into.set(part, done);
      done += part.length;
    }
    return file !== undefined;
  }

  discard(number: number): void {
    const file = this.files[number];
    if (!file) return;
    file.pieces.clear();
    this.pages.clear();
    this.mounted = '';
    this.currentWork().dropped.push(file.url);
  }

  private page(file: ReadFile, start: number, wanted: () => boolean): Uint8Array | undefined {
    const key = `${file.url} ${start}`;
    const known = this.pages.get(key);
    if (known) return known;
    const page =
      this.readKept(file, start) ??
      (this.fetch(file, start, wanted) ? this.readKept(file, start) : undefined);
    if (this.pages.size === MOST_PAGES_IN_MEMORY) this.pages.clear();
    if (page) this.pages.set(key, page);
    return page;
  }

  private readKept(file: ReadFile, start: number): Uint8Array | undefined {
    const blob = file.pieces.get(WHOLE)?.slice(start, start + PAGE_BYTES) ?? file.pieces.get(start);
    try {
      return blob && new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));
    } catch {
      // The browser has lost it.
      this.discard(this.files.indexOf(file));
      return undefined;
    }
  }

  private fetch(file: ReadFile, start: number, wanted: () => boolean): boolean {
    const work = this.currentWork();
    if (work.fetches++ >= MOST_FETCHES || performance.now() < this.restUntil || !wanted())
      return false;
    const end = Math.min(start + PAGE_BYTES, file.size);
    const request = new XMLHttpRequest();
    request.open('GET', file.url, false);
    request.responseType = 'arraybuffer';
    request.timeout = TIMEOUT_MILLISECONDS;
    request.setRequestHeader('Range', `bytes=${start}-${end - 1}`);
    request.setRequestHeader('Cache-Control', 'no-cache');
    try {
      request.send();
    } catch (failure) {
      if ((failure as Error).name === 'TimeoutError')
        this.restUntil = performance.now() + REST_MILLISECONDS;
      work.fetches = MOST_FETCHES;
      return false;
    }
    // A host that knows nothing of ranges sends the whole file.
    const partial = request.status === PARTIAL_CONTENT;
    const bytes = new Blob([request.response as ArrayBuffer]);
    if (bytes.size !== (partial ? end - start : file.size)) {
      work.fetches = MOST_FETCHES;
      return false;
    }
    const piece = { url: file.url, start: partial ? start : WHOLE, bytes };
    file.pieces.set(piece.start, bytes);
    work.added.push(piece);
    return true;
  }

  private currentWork(): NonNullable<HostedReader['work']> {
    if (!this.work) queueMicrotask(() => void this.store());
    return (this.work ??= { fetches: 0, added: [], dropped: [] });
  }

  private async store(): Promise<void> {
    const { added = [], dropped = [] } = this.work ?? {};
    this.work = undefined;
    if (added.length + dropped.length === 0) return;
    const sound = added.filter(({ url }) => !dropped.includes(url));
    await this.kept.change(dropped, sound).catch(() => undefined);
    this.kept.changes.postMessage('');
    if (dropped.length > 0) await this.load();
  }
}
