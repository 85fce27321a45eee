// The export file, written and read.

import type { ArchivedCollection } from './collections';
import { IDENTITY, LATEST, PROFILES, checksum, storable } from './table';
import type { Row } from './table';
import { Failure } from './types';

const FORMAT = 'spearhit-data';
/** The second added collections. A file that has none is written as the first. */
const VERSION = 2;
/** Of a file, in or out. `serve` takes its records in one request: see src/requests/wire.c. */
const MOST_MEGABYTES = 256;

type ArchivedRecord = Omit<Row, 'profile'>;

export interface ArchivedProfile extends ArchivedCollection {
  readonly name: string;
  /** One for each profile that it was joined from. */
  readonly identities: readonly [string, ...string[]];
  readonly records: readonly ArchivedRecord[];
}

function compare(first: string, second: string): number {
  return first < second ? -1 : Number(first > second);
}

/** Each item of a list has a line of its own. */
function listed(json: string, index: number): string {
  return `${index ? ',' : ''}\n${json}`;
}

function listedCollection({ games, joins }: ArchivedCollection): string[] {
  const lines = games.map((pdn, at) => listed(JSON.stringify(pdn), at));
  return games.length + joins.length > 0
    ? [`,"joins":${JSON.stringify(joins)},"games":[`, ...lines, ']']
    : [];
}

/** Built from pieces, since too much data would not fit in one string even to be measured. */
export function exportArchive(
  rows: readonly Row[],
  collections: ReadonlyMap<string, ArchivedCollection> = new Map(),
): Blob {
  const lists = new Map([...collections].map(([id, games]) => [id, listedCollection(games)]));
  const version = [...lists.values()].some((list) => list.length > 0) ? VERSION : 1;
  const sorted = [...rows].sort((a, b) => compare(a.kind, b.kind) || compare(a.id, b.id));
  const profiles = sorted
    .filter((row) => row.profile === PROFILES[0])
    .flatMap((owner, index) => [
      listed(`{"name":${JSON.stringify(owner.text)},"records":[`, index),
      ...sorted
        .filter((row) => row.profile === owner.id)
        .map(({ kind, id, saved, earlier, text }, at) =>
          listed(JSON.stringify({ kind, id, saved, earlier, text }), at),
        ),
      ']',
      ...(lists.get(owner.id) ?? []),
      '}',
    ]);
  const head = `{"format":"${FORMAT}","version":${version},"profiles":[`;
  const file = new Blob([head, ...profiles, ']}\n'], { type: 'application/json' });
  if (file.size <= MOST_MEGABYTES << 20) return file;
  throw new Failure(
    'input',
    `Nothing was exported: the file would be ${Math.ceil(file.size / 2 ** 20)} MB, and one over ${MOST_MEGABYTES} MB cannot be imported. Your data is untouched. To export, first export your collection's games as PDN and delete them, or delete charts or a profile that you do not need.`,
  );
}

function refusal(cause: string): Failure {
  return new Failure('input', `Nothing was imported: ${cause}.`);
}

function fieldsOf(value: unknown): Partial<Record<string, unknown>> {
  return typeof value === 'object' && value !== null ? value : {};
}

function checkedRecord(value: unknown, place: string): ArchivedRecord {
  const fields = fieldsOf(value);
  const text = (name: string): string => {
    const field = fields[name];
    if (typeof field === 'string') return storable(field);
    throw refusal(`${place} has no ${name}`);
  };
  const { saved } = fields;
  if (typeof saved !== 'number' || !Number.isInteger(saved) || saved <= 0 || saved > LATEST) {
    throw refusal(`${place} has no time of saving`);
  }
  return {
    kind: text('kind'),
    id: text('id'),
    saved,
    earlier: text('earlier'),
    text: text('text'),
  };
}

/** A profile that has no identity is known by what it holds, so the same file adds itself once. */
function withIdentities(
  name: string,
  all: readonly ArchivedRecord[],
): Omit<ArchivedProfile, keyof ArchivedCollection> {
  const records = all.filter(({ kind }) => kind !== IDENTITY);
  const [first, ...more] = all.filter(({ kind }) => kind === IDENTITY).map(({ id }) => id);
  const identity =
    first ??
    records.reduce(
      (sum, { id, saved }) => checksum(`${sum} ${id} ${saved}`),
      checksum(name.normalize()),
    );
  return { name, identities: [identity, ...more], records };
}

function isTexts(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'string');
}

function checkedCollection(value: unknown, name: string): ArchivedCollection {
  const { games = [], joins = [] } = fieldsOf(value);
  const isPair = (pair: unknown): pair is [string, string] => isTexts(pair) && pair.length === 2;
  if (isTexts(games) && Array.isArray(joins) && joins.every(isPair)) return { games, joins };
  throw refusal(`the collection of ${name} is damaged`);
}

function checkedProfile(value: unknown, index: number): ArchivedProfile {
  const { name, records } = fieldsOf(value);
  if (typeof name !== 'string' || name.trim() === '' || !Array.isArray(records)) {
    throw refusal(`profile ${index + 1} lacks its name or its records`);
  }
  const checked = records.map((record, at) => checkedRecord(record, `record ${at + 1} of ${name}`));
  return { ...withIdentities(storable(name).trim(), checked), ...checkedCollection(value, name) };
}

/** An editor may have saved the file again in its own encoding. */
function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if (first === 0xff || second === 0) return new TextDecoder('utf-16le').decode(bytes);
  if (first === 0xfe || first === 0) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/** What stands around the braces, as in an email or a chat, is left out. */
function parse(text: string): unknown {
  try {
    return JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));
  } catch (failure) {
    if (/[“”]spearhit/.test(text)) throw refusal('a word processor has curled its quotes');
    if (!text.includes(FORMAT)) return undefined;
    throw refusal(`the file is damaged or cut short (${(failure as Error).message})`);
  }
}

export async function readArchive(file: Blob): Promise<ArchivedProfile[]> {
  if (file.size > MOST_MEGABYTES << 20) throw refusal(`the file is over ${MOST_MEGABYTES} MB`);
  const { format, version, profiles } = fieldsOf(
    parse(decode(new Uint8Array(await file.arrayBuffer()))),
  );
  if (format !== FORMAT) throw refusal('this is not a Spearhit export file');
  if (typeof version === 'number' && version > VERSION) {
    throw refusal('the file is from a newer Spearhit, so update this one');
  }
  if ((version !== 1 && version !== VERSION) || !Array.isArray(profiles))
    throw refusal('the file lacks its version number or its profiles');
  return profiles.map(checkedProfile);
}
