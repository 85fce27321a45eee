// The results that pupils have sent back: who has solved what, and what the class missed most.

import type { ComponentChildren } from 'preact';
import { plural } from '../../board/model';
import type { Homework } from '../../contract';
import { confirmThen, openDialog, thenClose } from '../../view/dialog';
import { messageOf } from '../../view/tasks';
import { notify } from '../../view/toast';
import { Button, Card, Item, Select } from '../../view/widgets';
import { listHomework, readCode } from './links';
import { deleteResults, joinPupil, keepResults, listPupils, senderOf, type Pupil } from './pupils';
import { combined, MISSED, nameOf, SOLVED, SOLVED_LATER, TaskPreview, UNTRIED } from './task';

const GROUPS = [
  [SOLVED, 'Solved'],
  [SOLVED_LATER, 'Solved at a later try'],
  [MISSED, 'Missed'],
  [UNTRIED, 'Not tried'],
] as const;

interface ClassProps {
  homework: Homework;
  pupils: readonly Pupil[];
  onChange: () => unknown;
}

/** `advice` is all that must be said of a link that is not simply a pupil's new results. */
async function receiveOne(given: string): Promise<{ id: number; name: string; advice?: string }> {
  const { results, code } = await readCode(given);
  if (!results) throw new Error('That link holds no results, so nothing was changed.');
  const { id, name, outcomes } = results;
  const fits = (each: Homework): boolean => each.id === id && each.tasks.length === outcomes.length;
  if (!(await listHomework('assignment')).some(fits))
    throw new Error(
      (await listHomework('homework')).some(fits)
        ? 'That link is for your instructor to open, so nothing was changed.'
        : `${name}'s results are for homework that was not set in this browser and profile, so nothing was changed. Paste the link where you set it.`,
    );
  const findPupil = async (): Promise<Pupil | undefined> =>
    (await listPupils(id)).find(({ links }) =>
      links.some(({ sender }) => sender === senderOf(results)),
    );
  const known = await findPupil();
  if (known?.outcomes.every((kept, task) => combined(kept, outcomes[task]) === kept)) {
    const which =
      String(known.outcomes) === String(outcomes)
        ? `these results from ${name} already`
        : `later results from ${name}`;
    return { id, name, advice: `You have ${which}, so nothing was changed.` };
  }
  await keepResults(results, code);
  const listed = known ? name : (await findPupil())?.name;
  return listed?.startsWith(`${name} (`)
    ? {
        id,
        name,
        advice: `${name}'s results are in, as ${listed}. If that is one pupil on two devices, tap the name.`,
      }
    : { id, name };
}

/** Keeps the results that the links hold, and gives the id of the last one's homework. */
export async function receiveResults(codes: string[]): Promise<number | undefined> {
  const [names, advice, faults] = [new Set<string>(), new Set<string>(), new Set<string>()];
  let id;
  for (const [index, code] of codes.entries()) {
    try {
      const received = await receiveOne(code);
      id = received.id;
      if (received.advice) advice.add(received.advice);
      else names.add(`${received.name}'s`);
    } catch (error) {
      faults.add(`${codes.length > 1 ? `Link ${index + 1}: ` : ''}${messageOf(error)}`);
    }
  }
  const news = names.size ? [`${[...names].join(', ')} results are in.`] : [];
  const kind = faults.size ? 'problem' : advice.size ? 'advice' : 'news';
  notify([...news, ...faults, ...advice].join('\n'), kind);
  return id;
}

function offerChanges(pupil: Pupil, { homework, pupils, onChange }: ClassProps): void {
  const others = pupils.filter((each) => each !== pupil);
  const join = (other?: Pupil): Promise<void> =>
    thenClose(() => joinPupil(pupil, other).then(onChange));
  const offerRemoval = (): void =>
    confirmThen(
      `Delete the results of ${pupil.name}?`,
      'Opening the link again brings them back.',
      'Delete',
      () => deleteResults(homework.id, pupil).then(onChange),
    );
  openDialog(pupil.name, () => (
    <>
      {others.length > 0 && (
        <Select
          label="The same pupil as"
          options={[[-1, 'Nobody else'], ...others.map(({ name }, at) => [at, name] as const)]}
          value={-1}
          onChange={(at) => join(others[at])}
        />
      )}
      {pupil.links.some(({ sender }) => sender !== pupil.sender) && (
        <Button onClick={() => join()}>These are different pupils</Button>
      )}
      <Button onClick={offerRemoval}>Delete these results</Button>
    </>
  ));
}

function PupilRow({ pupil, onClick }: { pupil: Pupil; onClick: () => void }): ComponentChildren {
  const { name, outcomes } = pupil;
  const solved = outcomes.filter((outcome) => outcome > MISSED).length;
  return (
    <li>
      <Item class="about" onClick={onClick}>
        <strong>{`${name}: ${solved} of ${outcomes.length}`}</strong>
        {GROUPS.map(([group, label]) => {
          const numbers = outcomes.flatMap((outcome, task) => (outcome === group ? task + 1 : []));
          return (
            numbers.length > 0 && (
              <span class={`soft outcome-${group}`}>{`${label}: ${numbers.join(', ')}`}</span>
            )
          );
        })}
      </Item>
    </li>
  );
}

export function ClassResults(props: ClassProps): ComponentChildren {
  const { homework, pupils } = props;
  const tasks = homework.tasks.map((task, index) => {
    const tried = pupils.filter(({ outcomes }) => outcomes[index] !== UNTRIED);
    const missed = tried.filter(({ outcomes }) => outcomes[index] !== SOLVED);
    return { task, index, tried: tried.length, missed: missed.map(({ name }) => name) };
  });
  tasks.sort((first, second) => second.missed.length - first.missed.length);
  return (
    <>
      {pupils.length > 0 && (
        <Card title={`Results from ${plural(pupils.length, 'pupil')}`}>
          <ul class="list pupils">
            {pupils.map((pupil) => (
              <PupilRow pupil={pupil} onClick={() => offerChanges(pupil, props)} />
            ))}
          </ul>
        </Card>
      )}
      <Card title={pupils.length ? 'The tasks, most missed first' : 'The tasks'}>
        {tasks.map(({ task, index, tried, missed }) => (
          <TaskPreview key={index} task={task} name={nameOf(task, index)}>
            {missed.length > 0 && (
              <span class={`outcome-${MISSED}`}>
                {`Missed at first by ${missed.length} of ${tried}: ${missed.join(', ')}`}
              </span>
            )}
            {tried > 0 && !missed.length && <span>{`Solved by ${tried} of ${tried}`}</span>}
          </TaskPreview>
        ))}
      </Card>
    </>
  );
}
