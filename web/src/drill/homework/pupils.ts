// The pupils who have sent results. A link says only which device made it and what name was typed, so
// each such pair is a pupil until the instructor says that two are one.

import { checksum } from '../../backend/table';
import type { HomeworkResults } from '../../contract';
import { listRecords, loadState, parseRecord, saveState } from '../../shell/profile';
import { deleteRecord } from '../../shell/saving';
import { keepCode, listCodes } from './links';
import { combined } from './task';

export interface Pupil {
  /** The sender to whom his others are joined. */
  sender: string;
  /** With a number, if another has it too. */
  name: string;
  outcomes: number[];
  links: { sender: string; code: string }[];
}

type JoinedSenders = Partial<Record<string, string>>;

function folded(name: string): string {
  return name.normalize().toLowerCase();
}

export function senderOf({ pupil, name }: HomeworkResults): string {
  return `${pupil} ${folded(name)}`;
}

async function readJoins(): Promise<JoinedSenders> {
  return { ...(await loadState<{ joins: JoinedSenders }>('session', 'pupils')).joins };
}

/** Each link that adds something is a record of its own, so devices cannot conflict. */
export function keepResults(results: HomeworkResults, code: string): Promise<void> {
  const id = `${results.id} ${checksum(senderOf(results))} ${results.outcomes.join('')}`;
  return keepCode('report', id, code);
}

/** By name. */
export async function listPupils(homework: number): Promise<Pupil[]> {
  const [links, joins] = await Promise.all([listCodes('report', `${homework} `), readJoins()]);
  const pupils = new Map<string, Pupil>();
  for (const { results, code } of links) {
    if (!results) continue;
    const own = senderOf(results);
    const sender = joins[own] ?? own;
    const known = pupils.get(sender);
    pupils.set(sender, {
      sender,
      name: known && own !== sender ? known.name : results.name,
      outcomes: results.outcomes.map((outcome, task) => combined(outcome, known?.outcomes[task])),
      links: [...(known?.links ?? []), { sender: own, code }],
    });
  }
  const named = [...pupils.values()].map((pupil, index, all) => {
    const namesakes = all.slice(0, index).filter(({ name }) => folded(name) === folded(pupil.name));
    return namesakes.length ? { ...pupil, name: `${pupil.name} (${namesakes.length + 1})` } : pupil;
  });
  return named.sort((first, second) => first.name.localeCompare(second.name));
}

/** For all homework, from now on. With no other, his senders are parted again. */
export async function joinPupil({ sender }: Pupil, other?: Pupil): Promise<void> {
  const joins = await readJoins();
  for (const each of [sender, ...Object.keys(joins).filter((key) => joins[key] === sender)])
    joins[each] = other?.sender;
  await saveState('session', 'pupils', { joins });
}

/** With no pupil, everyone's. */
export async function deleteResults(homework: number, pupil?: Pupil): Promise<void> {
  for (const record of await listRecords('report')) {
    const { code } = parseRecord(record) as { code?: unknown };
    const isHis = !pupil || pupil.links.some((link) => link.code === code);
    if (isHis && record.id.startsWith(`${homework} `)) await deleteRecord('report', record.id);
  }
}
