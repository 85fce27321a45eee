// The profile's reviews, and the state in which they leave each card.
//
// The states are stored in a few pages, each of which counts the reviews that went into it. Reviews
// are only ever added, so the pages are right just when their counts add up to the number of
// reviews. If they do not, as after an import or a failed save, the history is replayed.

import { newId } from '../backend';
import { checksum, SCHEDULE } from '../backend/table';
import type { Saved } from '../backend/types';
import { countRecords, listRecords, parseRecord, profile } from '../shell/profile';
import { findUnsaved, keepRecord, onSaved, unsaved } from '../shell/saving';
import { ask, backend } from '../verbs';
import { oneAtATime, run } from '../view/tasks';

const VERSION = 1;
const PAGES = 16;
const REVIEWS_A_REQUEST = 50_000;

interface SchedulePage {
  reviews: number;
  /** A line for each card, from `drill cards`. */
  states: string[];
}

const EMPTY_PAGE: SchedulePage = { reviews: 0, states: [] };

/** How many reviews the store has, if that is known. */
let counted: number | undefined;
const inOrder = oneAtATime();

function timeOf(review: string): number {
  return parseInt(review) || 0;
}

function keyOf(review: string): string {
  return review.replace(/^\d+ \d /, '');
}

function pageIdOf(review: string): string {
  return String(parseInt(checksum(keyOf(review)), 36) % PAGES);
}

function pageIn(record: Saved | undefined): SchedulePage {
  const { version, reviews, states }: Partial<Record<string, unknown>> = parseRecord(record);
  return version === VERSION && typeof reviews === 'number' && Array.isArray(states)
    ? { reviews, states: states as string[] }
    : EMPTY_PAGE;
}

/** A page that cannot be saved is only worked out again. */
async function storePage(id: string, page: SchedulePage): Promise<void> {
  const text = JSON.stringify({ version: VERSION, ...page });
  await backend.store.put(profile.id, SCHEDULE, id, text).catch(() => undefined);
}

/** The reviews must be later than the states of their cards. */
async function withReviews(page: SchedulePage, reviews: readonly string[]): Promise<SchedulePage> {
  const cards = await ask('drill cards', { log: [...page.states, ...reviews].join('\n') });
  return { reviews: page.reviews + reviews.length, states: cards.map(({ state }) => state) };
}

async function replay(history: string[]): Promise<SchedulePage> {
  history.sort((first, second) => timeOf(first) - timeOf(second));
  let page = EMPTY_PAGE;
  for (let start = 0, end; start < history.length; start = end) {
    end = start + REVIEWS_A_REQUEST;
    while (end < history.length && timeOf(history[end] ?? '') === timeOf(history[end - 1] ?? ''))
      end++;
    page = await withReviews(page, history.slice(start, end));
  }
  return page;
}

async function replayAll(stored: readonly Saved[]): Promise<SchedulePage[]> {
  const histories = new Map(stored.map(({ id }): [string, string[]] => [id, []]));
  const reviews = await listRecords('review');
  for (const { text } of reviews) {
    const id = pageIdOf(text);
    if (!histories.get(id)?.push(text)) histories.set(id, [text]);
  }
  const pages = [];
  for (const [id, history] of histories) {
    const page = await replay(history);
    await storePage(id, page);
    pages.push(page);
  }
  counted = reviews.length;
  return pages;
}

async function readPages(): Promise<SchedulePage[]> {
  const stored = await listRecords(SCHEDULE);
  const pages = stored.map(pageIn);
  const covered = pages.reduce((sum, { reviews }) => sum + reviews, 0);
  if (covered !== counted) counted = await countRecords('review');
  return covered === counted ? pages : replayAll(stored);
}

async function addToPage(review: string): Promise<void> {
  if (counted !== undefined) counted++;
  const id = pageIdOf(review);
  const page = pageIn(await backend.store.get(profile.id, SCHEDULE, id));
  const [, time] =
    page.states
      .find((state) => state.split(' ').slice(8).join(' ') === keyOf(review))
      ?.split(' ') ?? [];
  // Otherwise a replay has counted it already, or the clock has gone back and one is needed.
  if (time === undefined || Number(time) < timeOf(review))
    await storePage(id, await withReviews(page, [review]));
}

onSaved((kind, _, { text }) => {
  if (kind === 'review') run(() => inOrder(() => addToPage(text)).catch(forgetReviews));
});

/** For when an import or another tab may have added some. */
export function forgetReviews(): void {
  counted = undefined;
}

/** The scheduler's log: a line for each card, and the reviews that are still on their way to the store. */
export async function cardStates(): Promise<string> {
  const waiting = unsaved.value.filter(
    ({ kind, id }) => kind === 'review' && findUnsaved(kind, id),
  );
  const pages = await inOrder(readPages);
  return [...pages.flatMap(({ states }) => states), ...waiting.map(({ text }) => text)].join('\n');
}

export function addReview(line: string): void {
  keepRecord('review', { id: newId(), saved: 0, text: line });
}
