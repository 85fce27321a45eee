// A collection of games that is held in memory alone, as the npm package's is.

export type HeldBlocks = ReadonlyMap<string, Uint8Array>;

/** As `Blocks`, for one request. `held` becomes a new map whenever a transaction is kept. */
export class MemoryBlocks {
  private underWay: Map<string, Uint8Array> | undefined;

  constructor(public held: HeldBlocks) {}

  read(name: string): Uint8Array | undefined {
    return (this.underWay ?? this.held).get(name);
  }

  write(name: string, bytes: Uint8Array): void {
    (this.underWay ??= new Map(this.held)).set(name, bytes);
  }

  erase(): void {
    this.underWay = new Map();
  }

  end(keep: boolean): void {
    if (keep && this.underWay) this.held = this.underWay;
    this.underWay = undefined;
  }

  /** There is no page to save games on. */
  listSaved(): string {
    return '';
  }

  readSaved(): string {
    return '';
  }
}
