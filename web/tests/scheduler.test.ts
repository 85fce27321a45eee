// Spearhit's scheduler against ts-fsrs, on seeded random histories.

import assert from 'node:assert/strict';
import { it } from 'node:test';
import { createEmptyCard, fsrs, Rating, State, type Card } from 'ts-fsrs';
import { serverCarrier } from '../src/backend/server';
import { askerOver } from '../src/backend/wire';
import { startServer } from './support/hosts';

interface Schedule {
  key: string;
  phase: string;
  stability: number;
  difficulty: number;
  due: number;
}

const HISTORIES = 2000;
const PASSES = [Rating.Hard, Rating.Good, Rating.Easy] as const;
const DAY = 86_400;
const LAST_TIME = 9e10;

let seed = 1950;
function random(): number {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}

/** At once, within the day, on time, early or long overdue. */
function nextTime(card: Card, now: number): number {
  const wait = card.due.getTime() / 1000 - now;
  const waits = [
    1 + random() * 600,
    random() * DAY,
    wait,
    random() * wait,
    wait + random() * 400 * DAY,
  ];
  return now + Math.ceil(waits[Math.floor(random() * waits.length)] ?? 1);
}

void it('gives the due time, phase, stability and difficulty of ts-fsrs', async (test) => {
  const scheduler = fsrs();
  const expected = new Map<string, Card>();
  const log: string[] = [];
  for (let index = 0; index < HISTORIES; index++) {
    const key = `card ${index}`;
    const failing = random();
    let now = 1_700_000_000 + Math.floor(random() * DAY);
    let card = createEmptyCard(now * 1000);
    for (let left = 1 + (index % 30); left > 0 && now < LAST_TIME; left--) {
      const pass = PASSES[Math.floor(random() * PASSES.length)] ?? Rating.Good;
      const grade = random() < failing ** 2 ? Rating.Again : pass;
      card = scheduler.next(card, now * 1000, grade).card;
      // The order of the log must not matter.
      log.splice(Math.floor(random() * log.length), 0, `${now} ${grade} ${key}`);
      now = nextTime(card, now);
    }
    expected.set(key, card);
  }

  const server = await startServer();
  test.after(server.stop);
  const schedules = await askerOver(serverCarrier(server.url)).ask<Schedule>('drill cards', {
    log: log.join('\n'),
  });
  assert.equal(schedules.length, HISTORIES);
  for (const { key, phase, stability, difficulty, due } of schedules) {
    const card = expected.get(key);
    assert.ok(card);
    assert.deepEqual(
      [key, phase, due],
      [key, State[card.state].toLowerCase(), card.due.getTime() / 1000],
    );
    assert.ok(
      Math.abs(stability / card.stability - 1) < 1e-8,
      `${key}: ${stability}, not ${card.stability}`,
    );
    assert.ok(
      Math.abs(difficulty / card.difficulty - 1) < 1e-8,
      `${key}: ${difficulty}, not ${card.difficulty}`,
    );
  }
  test.diagnostic(`${log.length} reviews`);
});
