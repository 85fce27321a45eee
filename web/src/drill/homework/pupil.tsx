// Homework as its pupil has it: taking it in, how each task went, and sending the results back.

import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { plural } from '../../board/model';
import type { Homework } from '../../contract';
import { latestGrade, type Practice } from '../../endings/practice';
import { listRecords, loadState, profile, saveState } from '../../shell/profile';
import { findUnsaved, keepRecord, unsaved } from '../../shell/saving';
import { offerToSend } from '../../shell/send_link';
import { askName } from '../../view/dialog';
import { notify } from '../../view/toast';
import { Button, Card, classes, Item, ProgressBar } from '../../view/widgets';
import type { Session } from '../session';
import { keepCode, linkTo, listHomework, newLinkId, readCode, writeCode } from './links';
import { combined, MISSED, nameOf, SOLVED, SOLVED_LATER, UNTRIED } from './task';

const OUTCOME_NAMES = [
  'Not tried yet',
  'Missed: tap to try again',
  'Solved at a later try',
  'Solved',
];

export interface TaskPlace {
  homework: Homework;
  index: number;
}

/** The ids of the records "HOMEWORK TASK OUTCOME". None is ever changed, so devices cannot conflict. */
const attempts = signal<ReadonlySet<string>>(new Set());

export async function loadAttempts(): Promise<void> {
  const waiting = unsaved.value.filter(({ id }) => findUnsaved('attempt', id));
  const ids = [...waiting, ...(await listRecords('attempt'))].map(({ id }) => id);
  attempts.value = new Set([...attempts.value, ...ids]);
}

export function outcomesOf({ id, tasks }: Homework): number[] {
  return tasks.map((_, index) =>
    [MISSED, SOLVED_LATER, SOLVED]
      .filter((each) => attempts.value.has(`${id} ${index} ${each}`))
      .reduce((sum, each) => combined(sum, each), UNTRIED),
  );
}

/** A miss counts at once, so that starting again does not undo it. `solved` is undefined until known. */
export function recordAttempt({ homework, index }: TaskPlace, solved: boolean | undefined): void {
  const before = outcomesOf(homework)[index] ?? UNTRIED;
  const outcome = !solved ? MISSED : before === UNTRIED ? SOLVED : SOLVED_LATER;
  if (solved === undefined || outcome <= before) return;
  const id = `${homework.id} ${index} ${outcome}`;
  attempts.value = new Set([...attempts.value, id]);
  keepRecord('attempt', { id, saved: 0, text: '' });
}

/** The names of ideas do not count. */
export function isLessonSolved({ firstAnswers, hints, phase }: Session): boolean | undefined {
  const wrong = Object.entries(firstAnswers).some(
    ([key, good]) => !good && !key.startsWith('term'),
  );
  return wrong || hints ? false : phase === 'done' || undefined;
}

export function isEndingSolved(practice: Practice): boolean | undefined {
  const wrong = practice.exercise.graded.some(
    ({ grade }) => grade === 'no-win' || grade === 'loses',
  );
  if (wrong || practice.hinted) return false;
  return Boolean(practice.board.position?.result && latestGrade(practice)) || undefined;
}

/** The first that is not yet tried, going round from the one after `index`. */
export function nextTask({ homework, index }: TaskPlace): TaskPlace | undefined {
  const outcomes = outcomesOf(homework);
  const next = [outcomes.indexOf(UNTRIED, index + 1), outcomes.indexOf(UNTRIED)].find(
    (each) => each >= 0 && each !== index,
  );
  return next === undefined ? undefined : { homework, index: next };
}

/** Keeps the homework that a link holds, and gives its id. */
export async function receiveHomework(given: string): Promise<number> {
  const { homework, code } = await readCode(given);
  if (!homework) throw new Error('That link holds no homework, so nothing was changed.');
  const kept = (await listHomework('homework')).find(({ id }) => id === homework.id);
  if (!kept) await keepCode('homework', String(homework.id), code);
  else if (kept.code === code)
    notify('You have this homework already, so nothing was changed.', 'advice');
  else
    notify(
      'That link disagrees with the homework that you have, so nothing was changed.',
      'advice',
    );
  return homework.id;
}

async function offerResults(homework: Homework): Promise<void> {
  const known = await loadState<{ id: number; name: string }>('session', 'pupil');
  const pupil = known.id ?? newLinkId();
  const initial = known.name ?? (profile.name === 'Player' ? '' : profile.name);
  askName('Who are these results from?', initial, 'Make the link', async (name) => {
    await saveState('session', 'pupil', { id: pupil, name });
    const outcomes = outcomesOf(homework).join('');
    const code = await writeCode({ id: homework.id, pupil, name, outcomes });
    offerToSend({ link: linkTo('homework', code), subject: 'My homework', to: 'your instructor' });
  });
}

export function describeProgress(homework: Homework): string {
  const outcomes = outcomesOf(homework);
  const solved = outcomes.filter((outcome) => outcome > MISSED).length;
  const left = outcomes.filter((outcome) => outcome === UNTRIED).length;
  return `${solved} of ${plural(outcomes.length, 'task')} solved${left ? `, and ${left} not tried yet` : ''}.`;
}

export function HomeworkCard(props: {
  homework: Homework;
  onStart: (task: TaskPlace) => unknown;
}): ComponentChildren {
  const { homework, onStart } = props;
  const outcomes = outcomesOf(homework);
  const tried = outcomes.filter((outcome) => outcome !== UNTRIED).length;
  const next = nextTask({ homework, index: -1 });
  return (
    <Card title={`Homework: ${homework.name}`}>
      <p>{describeProgress(homework)}</p>
      <ProgressBar label="Tasks tried" done={tried} total={outcomes.length} />
      {next && (
        <Button look="primary" nextStep onClick={() => onStart(next)}>
          {tried ? 'Go on with it' : 'Start the homework'}
        </Button>
      )}
      {tried > 0 && (
        <Button
          look={next ? undefined : 'primary'}
          nextStep={!next}
          onClick={() => offerResults(homework)}
        >
          Send my results
        </Button>
      )}
      <ul class="list">
        {homework.tasks.map((task, index) => (
          <li>
            <Item onClick={() => onStart({ homework, index })}>
              <span>{nameOf(task, index)}</span>
              <span class={classes('soft', `outcome-${outcomes[index] ?? UNTRIED}`)}>
                {OUTCOME_NAMES[outcomes[index] ?? UNTRIED]}
              </span>
            </Item>
          </li>
        ))}
      </ul>
    </Card>
  );
}
