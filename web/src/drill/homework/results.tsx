// The results that pupils have sent back: who has solved what, and what the class missed most.

import type { ComponentChildren } from 'preact';
import { plural } from '../../board/model';
import type { Homework, HomeworkResults } from '../../contract';
import { notify } from '../../view/toast';
import { Card } from '../../view/widgets';
import { keepCode, listCodes, listHomework, readCode } from './links';
import { MISSED, nameOf, SOLVED, SOLVED_LATER, TaskPreview, UNTRIED } from './task';

const GROUPS = [
  [SOLVED, 'Solved'],
  [SOLVED_LATER, 'Solved at a later try'],
  [MISSED, 'Missed'],
  [UNTRIED, 'Not tried'],
] as const;

/** By name. Each link that adds something is a record of its own, so devices cannot conflict. */
export async function listResults(id: number): Promise<HomeworkResults[]> {
  const pupils = new Map<number, HomeworkResults>();
  for (const { results } of await listCodes('report', `${id} `)) {
    if (!results) continue;
    const earlier = pupils.get(results.pupil)?.outcomes ?? [];
    const outcomes = results.outcomes.map((outcome, task) => Math.max(outcome, earlier[task] ?? 0));
    pupils.set(results.pupil, { ...results, outcomes });
  }
  const named = [...pupils.values()].map((pupil, index, all) => {
    const namesakes = all.slice(0, index).filter(({ name }) => name === pupil.name).length;
    return namesakes ? { ...pupil, name: `${pupil.name} (${namesakes + 1})` } : pupil;
  });
  return named.sort((first, second) => first.name.localeCompare(second.name));
}

/** Keeps the results that a link holds, and gives the id of their homework. */
export async function receiveResults(given: string): Promise<number> {
  const { results, code } = await readCode(given);
  if (!results) throw new Error('That link holds no results, so nothing was changed.');
  const { id, pupil, name, outcomes } = results;
  const fits = (each: Homework): boolean => each.id === id && each.tasks.length === outcomes.length;
  if (!(await listHomework('assignment')).some(fits))
    throw new Error(
      (await listHomework('homework')).some(fits)
        ? 'That link is for your instructor to open, so nothing was changed.'
        : `${name}'s results are for homework that was not set in this browser and profile, so nothing was changed. Paste the link where you set it.`,
    );
  const kept = (await listResults(id)).find((each) => each.pupil === pupil)?.outcomes;
  if (!kept || outcomes.some((outcome, task) => outcome > (kept[task] ?? UNTRIED))) {
    await keepCode('report', `${id} ${pupil} ${outcomes.join('')}`, code);
    notify(`${name}'s results are in.`);
  } else if (String(kept) === String(outcomes))
    notify(`You have these results from ${name} already, so nothing was changed.`, 'advice');
  else notify(`You have later results from ${name}, so nothing was changed.`, 'advice');
  return id;
}

function PupilRow({ name, outcomes }: HomeworkResults): ComponentChildren {
  const solved = outcomes.filter((outcome) => outcome > MISSED).length;
  return (
    <li>
      <div class="about">
        <strong>{`${name}: ${solved} of ${outcomes.length}`}</strong>
        {GROUPS.map(([group, label]) => {
          const numbers = outcomes.flatMap((outcome, task) => (outcome === group ? task + 1 : []));
          return (
            numbers.length > 0 && (
              <span class={`soft outcome-${group}`}>{`${label}: ${numbers.join(', ')}`}</span>
            )
          );
        })}
      </div>
    </li>
  );
}

export function ClassResults(props: {
  homework: Homework;
  pupils: readonly HomeworkResults[];
}): ComponentChildren {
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
              <PupilRow {...pupil} />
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
