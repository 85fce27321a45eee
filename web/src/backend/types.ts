// What the page may ask of Spearhit, whether it runs in `spearhit serve` or in this browser.

/** A list repeats its name; true is a flag; false and undefined are left out. */
export type Value = string | number | boolean | undefined | readonly string[] | Uint8Array;

/** A verb's options by name. A file goes in `text`, as a string or as its bytes. */
export type Arguments = Readonly<Record<string, Value>>;

export interface Progress {
  readonly task: string;
  readonly done: number;
  /** 0 if unknown. */
  readonly total: number;
}

export interface AskOptions<Line = unknown> {
  /** Rejects the answer at once with a "cancelled" failure, and stops the work. */
  readonly signal?: AbortSignal | undefined;
  readonly onLine?: ((line: Line) => void) | undefined;
  /** Hears what was assumed, and each game of a file that was refused. */
  readonly onNote?: ((note: string) => void) | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

export type FailureKind = 'input' | 'usage' | 'system' | 'cancelled';

/** Every rejection is one of these, with a message fit to show. */
export class Failure extends Error {
  constructor(
    readonly kind: FailureKind,
    message: string,
  ) {
    super(message);
    this.name = 'Failure';
  }
}

export interface Profile {
  readonly id: string;
  readonly name: string;
}

export interface Saved {
  readonly id: string;
  /** Milliseconds since 1970; it rises with each save of the record. */
  readonly saved: number;
  readonly text: string;
}

export interface Imported {
  readonly profiles: number;
  readonly added: number;
  readonly updated: number;
}

/** A profile in an export file that this store has not met. */
export interface UnknownProfile {
  readonly identity: string;
  readonly name: string;
}

/** For the identities of unknown profiles, the id of the profile here that each is to join. */
export type Joins = Readonly<Partial<Record<string, string>>>;

/** The user's data. Changes are made in the order asked, and each resolves once it is on the disk. */
export interface Store {
  /** By name. */
  profiles(): Promise<Profile[]>;
  /** Gives the profile of that name if there is one already. */
  createProfile(name: string): Promise<Profile>;
  renameProfile(id: string, name: string): Promise<void>;
  deleteProfile(id: string): Promise<void>;

  /** Oldest save first. */
  list(profile: string, kind: string): Promise<Saved[]>;
  count(profile: string, kind: string): Promise<number>;
  get(profile: string, kind: string, id: string): Promise<Saved | undefined>;
  /**
   * `base` is the `saved` of the version that was edited. If another tab has saved since, both are
   * kept and the result has a new id. Without `base`, this save wins. A save may be
   * repeated, and then changes nothing and gives the same answer. `newId` makes an id.
   */
  put(profile: string, kind: string, id: string, text: string, base?: number): Promise<Saved>;
  /** The same, but saves nothing and gives undefined if overtaken. A `base` of 0 is no record. */
  putIf(
    profile: string,
    kind: string,
    id: string,
    text: string,
    base: number,
  ): Promise<Saved | undefined>;
  remove(profile: string, kind: string, id: string): Promise<void>;

  /** Every profile, in one file. */
  exportAll(): Promise<Blob>;
  unknownProfiles(file: Blob): Promise<UnknownProfile[]>;
  /** An unknown profile that is not in `joins` is added as a new one, whatever its name. */
  importAll(file: Blob, joins?: Joins): Promise<Imported>;
  /** Calls `listener` when another tab may have changed anything. Returns a way to stop. */
  onChange(listener: () => void): () => void;
}

export interface Backend {
  readonly kind: 'server' | 'browser';
  readonly store: Store;
  /** The JSON lines of a verb such as "moves" or "endgame probe". */
  ask<Line>(verb: string, args?: Arguments, options?: AskOptions<Line>): Promise<Line[]>;
  /** What the verb writes without --json, such as the PDN of `convert`. */
  askText(verb: string, args?: Arguments, options?: AskOptions<never>): Promise<string>;
}
