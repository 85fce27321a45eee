// The links that take homework to a pupil and bring his results back, and the records that keep them.

import type { Answer, Args, Homework } from '../../contract';
import { listRecords, parseRecord, saveState, type Kind } from '../../shell/profile';
import { address, goTo } from '../../shell/screen';
import { askLast } from '../../verbs';
import { openDialog } from '../../view/dialog';
import { Form, Submit, TextField } from '../../view/widgets';

const LINK_IDS = 2 ** 30;

type LinkContents = Answer<'page homework'> & { code: string };

export interface KeptHomework extends Homework {
  code: string;
}

const decoded = new Map<string, LinkContents>();

export function newLinkId(): number {
  const [random = 0] = crypto.getRandomValues(new Uint32Array(1));
  return random % LINK_IDS;
}

export async function writeCode(args: Args<'page homework'>): Promise<string> {
  return (await askLast('page homework', args)).code ?? '';
}

/** A program for messages may have taken the full stop after a link for a part of it. */
export async function readCode(given: string): Promise<LinkContents> {
  const code = given.replace(/\W+$/, '');
  const contents = decoded.get(code) ?? { ...(await askLast('page homework', { code })), code };
  decoded.set(code, contents);
  return contents;
}

export function linkTo(screen: 'drill' | 'homework', code: string): string {
  return location.origin + location.pathname + address(screen, { h: code });
}

export function keepCode(kind: Kind, id: string, code: string): Promise<void> {
  return saveState(kind, id, { code });
}

/** Oldest first, less any that came damaged in an imported file. */
export async function listCodes(kind: Kind, idStart = ''): Promise<LinkContents[]> {
  const records = (await listRecords(kind)).filter(({ id }) => id.startsWith(idStart));
  const codes = records.map((record) => (parseRecord(record) as { code?: unknown }).code);
  const read = await Promise.allSettled([...new Set(codes)].map((code) => readCode(String(code))));
  return read.flatMap((each) => {
    if (each.status === 'fulfilled') return each.value;
    if ((each.reason as { kind?: string }).kind === 'input') return [];
    throw each.reason;
  });
}

/** Newest first: what this player was sent, or what he has set. */
export async function listHomework(kind: 'homework' | 'assignment'): Promise<KeptHomework[]> {
  const links = await listCodes(kind);
  return links.flatMap(({ homework, code }) => (homework ? { ...homework, code } : [])).reverse();
}

/** A class's group of messages holds the homework's own link among the results. */
async function openPasted(text: string): Promise<void> {
  const found = text.matchAll(/(?:[?&]h=|^(?=\w+\W*$))(\w+)/g);
  const codes = [...new Set([...found].map(([, code = '']) => code))];
  const read = await Promise.allSettled(codes.map(readCode));
  const isHomework = read.map((each) => each.status === 'fulfilled' && each.value.homework);
  const last = codes.at(-1);
  if (!last) throw new Error('That is not a link to homework or to its results.');
  if (read.some((each) => each.status === 'fulfilled' && each.value.results))
    goTo('homework', { h: codes.filter((_, at) => !isHomework[at]).join(' ') });
  else goTo('drill', { h: (await readCode(last)).code });
}

export function askForHomeworkLink(): void {
  openDialog('Paste a link', () => (
    <Form onSubmit={(field) => openPasted(field('link'))}>
      <TextField label="The link, or a message that holds it" name="link" rows={3} required />
      <Submit>Open it</Submit>
    </Form>
  ));
}
