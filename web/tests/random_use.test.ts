// Two tabs are used at random, with double taps, reloads, and slow and failing saves. Whatever the
// page showed as done must be in the exported data at the end: once, and unchanged.
// SPEARHIT_SEED and SPEARHIT_STEPS choose another run.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { it } from 'node:test';
import { allowFaultySaves, mendSaves, setSaves, type Saves } from './support/faulty_saves';
import { hurry } from './support/games';
import { setting, startServer, startSite, type Host } from './support/hosts';
import { storedRecords } from './support/records';
import { logSent, replayed } from './support/schedule';
import { launchBrowser, Visitor } from './support/visitor';

const SEED = Number(process.env.SPEARHIT_SEED ?? 1);
const STEPS = Number(process.env.SPEARHIT_STEPS ?? 45);
const CHART = 'Chart0';

/** What the page has shown as done in one game or chart. */
interface Expected {
  /** The main line of a finished game. */
  played?: string;
  lines: string[];
  notes: string[];
  /** How often a tab changed it while the other's change was unsaved, which may leave two. */
  conflicts: number;
}

interface Tab {
  visitor: Visitor;
  saves: Saves;
  /** What it has changed since its saves were last sound. */
  unsaved: Set<string>;
}

interface Run {
  /** A whole number below `limit`. */
  random: (limit: number) => number;
  url: string;
  tabs: Tab[];
  expected: Map<string, Expected>;
  /** Of the game between two people. */
  playMoves: string[];
  notesWritten: number;
  /** The position of each question that was answered in Drill. */
  drilled: string[];
}

function spearhit<Line>(args: string[], input?: string): Line[] {
  const answer = execFileSync(setting('SPEARHIT'), [...args, '--json'], {
    input,
    encoding: 'utf8',
    stdio: 'pipe',
  });
  return answer
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Line);
}

function positionAfter(moves: string[]): { fen: string; moves: { move: string }[] } {
  return (
    spearhit<ReturnType<typeof positionAfter>>(['moves', '--moves', moves.join(' ')])[0] ??
    assert.fail()
  );
}

function pick<T>(run: Run, items: readonly T[]): T {
  return items[run.random(items.length)] ?? assert.fail('There is nothing to pick from.');
}

function randomMove(run: Run, moves: string[]): string {
  return pick(run, positionAfter(moves).moves).move;
}

async function tap(run: Run, { visitor }: Tab, name: string | RegExp): Promise<void> {
  await (run.random(3) ? visitor.press(name) : visitor.doubleTap(name));
}

async function goTo({ visitor }: Tab, screen: string): Promise<void> {
  if (!visitor.page.url().endsWith(screen.toLowerCase()))
    await visitor.press(visitor.page.locator('.menu a', { hasText: screen }));
}

function change(run: Run, tab: Tab, name: string): Expected {
  const expected = run.expected.get(name) ?? assert.fail(`${name} was never opened.`);
  if (run.tabs.some((other) => other !== tab && other.unsaved.has(name))) expected.conflicts++;
  if (tab.saves !== 'sound' && tab.saves !== 'slow') tab.unsaved.add(name);
  return expected;
}

/** The name of the game on the analysis board, which its Event tag gives. */
async function gameShown(tab: Tab): Promise<string | undefined> {
  await goTo(tab, 'Analyse');
  await tab.visitor.press('Moves');
  return /Game\d+/.exec(await tab.visitor.text('.panel'))?.[0];
}

async function openNewGame(run: Run, tab: Tab): Promise<void> {
  const name = `Game${run.expected.size}`;
  const moves: string[] = [];
  for (let left = 1 + run.random(3); left; left--) moves.push(randomMove(run, moves));
  const pdn = `[Event "${name}"] 1. ${moves.join(' ')} 0-1`;
  if (run.random(2))
    await tab.visitor.open(`${run.url}#analyse?${new URLSearchParams({ pdn }).toString()}`);
  else {
    await goTo(tab, 'Analyse');
    await tab.visitor.press('File', 'Open or paste');
    await tab.visitor.fill('Or paste PDN, a FEN or a chart', pdn);
    await tap(run, tab, 'Open');
  }
  run.expected.set(name, { played: moves.join(' '), lines: [], notes: [], conflicts: 0 });
  change(run, tab, name);
}

async function openListedGame(run: Run, tab: Tab): Promise<void> {
  await goTo(tab, 'Analyse');
  await tab.visitor.press('File');
  const listed = tab.visitor.page.locator('.list .item');
  const count = await listed.count();
  if (count) await tab.visitor.press(listed.nth(run.random(count)));
}

/** Plays from the start: along the game, past its end, or off it. */
async function playLine(run: Run, { visitor }: Tab, expected: Expected): Promise<void> {
  const start = visitor.button('Go to the start');
  if ((await start.getAttribute('aria-disabled')) !== 'true') await visitor.press(start);
  const moves = expected.played?.split(' ').slice(0, run.random(5)) ?? [];
  for (let left = 1 + run.random(2); left; left--) moves.push(randomMove(run, moves));
  await visitor.play(moves.join(' '));
  assert.equal(
    await visitor.fen(),
    positionAfter(moves).fen,
    `A move of ${moves.join(' ')} was lost.`,
  );
  expected.lines.push(moves.join(' '));
}

async function writeNote(run: Run, tab: Tab, expected: Expected): Promise<void> {
  const note = `note${++run.notesWritten}.`;
  await tab.visitor.press('Note');
  await tab.visitor.fill('Comment', `${await tab.visitor.field('Comment').inputValue()} ${note}`);
  await tap(run, tab, 'Keep the note');
  if (await tab.visitor.count('dialog')) await tab.visitor.press('Close');
  else expected.notes.push(note);
}

async function workOnGame(run: Run, tab: Tab): Promise<void> {
  const name = await gameShown(tab);
  if (!name) return openNewGame(run, tab);
  await pick(run, [playLine, writeNote])(run, tab, change(run, tab, name));
}

async function saveGame(run: Run, tab: Tab): Promise<void> {
  const name = await gameShown(tab);
  if (!name) return;
  change(run, tab, name);
  await tab.visitor.press('File', 'Save');
  await tap(run, tab, 'Save');
  if (await tab.visitor.count('dialog')) await tab.visitor.press('Close');
}

/** Undo may take back only what is on the screen, and leaves the same game there. */
async function undo(run: Run, tab: Tab): Promise<void> {
  const name = await gameShown(tab);
  if (!name) return;
  const expected = change(run, tab, name);
  const { visitor } = tab;
  const before = await visitor.text('.moves');
  await writeNote(run, tab, { ...expected, notes: [] });
  await visitor.press('Undo');
  assert.deepEqual([await gameShown(tab), await visitor.text('.moves')], [name, before]);
}

async function workOnChart(run: Run, tab: Tab): Promise<void> {
  await goTo(tab, 'Book');
  const picker = tab.visitor.field('Chart');
  if (!(await picker.locator('option:checked').textContent())?.includes(CHART))
    await tab.visitor.choose('Chart', `Mine: ${CHART}`);
  await pick(run, [playLine, writeNote])(run, tab, change(run, tab, CHART));
  if (run.random(2)) await tab.visitor.choose('Chart', 'Special');
}

async function moveInPlay(run: Run, tab: Tab): Promise<void> {
  const { visitor } = tab;
  await goTo(tab, 'Play');
  const { fen } = positionAfter(run.playMoves);
  assert.equal(await visitor.fen(), fen, 'The game in progress is not as it was left.');
  // Play stores a move before it shows it, so a lost answer leaves the outcome open.
  if (tab.saves === 'unanswered') return;
  const move = randomMove(run, run.playMoves);
  await visitor.play(move);
  if ((await visitor.fen()) !== fen) run.playMoves.push(move);
  else assert.equal(tab.saves, 'failing', `${move} was not played.`);
}

/** Answers one question of a puzzle from its hints. */
async function drill(run: Run, tab: Tab): Promise<void> {
  const { visitor } = tab;
  await goTo(tab, 'Drill');
  if (await visitor.count('.tallies')) await visitor.choose('What to drill', 'Puzzles');
  const onward = /^(Learn a new line|Review what is due|Next line)$/;
  if (await visitor.button(onward).isVisible()) await tap(run, tab, onward);
  await visitor.press('Hint');
  if (!run.random(4)) await visitor.reload();
  await visitor.press('Show the move');
  run.drilled.push((await visitor.fen()) ?? '');
  await visitor.play((await visitor.sees(/Play (\d[\dx-]+)\./))[1] ?? '');
  if (!run.random(3)) await visitor.press('Stop for now', onward);
}

async function checkReviews({ drilled }: Run, visitor: Visitor): Promise<void> {
  const reviews = await storedRecords(visitor, 'review');
  const positions = reviews.map((review) => review.split(' ')[4]);
  assert.deepEqual(positions.sort(), drilled.sort(), 'A review is lost or doubled.');
  assert.deepEqual(await logSent(visitor), replayed(reviews), 'The card states are not a replay.');
}

async function reload(_: Run, { visitor, saves }: Tab): Promise<void> {
  const before = await visitor.fen();
  await visitor.reload();
  if (saves === 'sound') assert.equal(await visitor.fen(), before, 'A reload lost the place.');
}

async function alterSaves(run: Run, tab: Tab): Promise<void> {
  await mendSaves(tab.visitor.page);
  await tab.visitor.settle();
  tab.unsaved.clear();
  tab.saves =
    tab.saves === 'sound' ? pick(run, ['slow', 'failing', 'unanswered'] as const) : 'sound';
  await setSaves(tab.visitor.page, tab.saves);
}

const ACTIONS = [
  openNewGame,
  openListedGame,
  workOnGame,
  workOnGame,
  workOnGame,
  saveGame,
  undo,
  workOnChart,
  moveInPlay,
  drill,
  drill,
  drill,
  reload,
  reload,
  alterSaves,
  alterSaves,
];

function faultsIn(exported: string, { expected }: Run): string[] {
  const { profiles } = JSON.parse(exported) as {
    profiles: { records: { kind: string; text: string }[] }[];
  };
  const records = profiles
    .flatMap((profile) => profile.records)
    .filter(({ kind }) => kind === 'game' || kind === 'chart');
  const texts = records.map(({ text }) => (JSON.parse(text) as { pdn: string }).pdn);
  return [...expected].flatMap(([name, { played, lines, notes, conflicts }]) => {
    const copies = texts.filter((pdn) => pdn.includes(`"${name}"`));
    const games = copies.flatMap((pdn) =>
      spearhit<{ moves: string[]; lines: string[][] }>(['convert', '-'], pdn),
    );
    const kept = games.flatMap((game) => game.lines.map((line) => `${line.join(' ')} `));
    return [
      ...(copies.length ? [] : ['is lost']),
      ...(copies.length > 1 + conflicts ? ['is doubled'] : []),
      ...(played && games.some(({ moves }) => moves.join(' ') !== played)
        ? ['is not as played']
        : []),
      ...lines
        .filter((line) => !kept.some((each) => each.startsWith(`${line} `)))
        .map((line) => `has lost ${line}`),
      ...notes
        .filter((note) => !copies.some((pdn) => pdn.includes(note)))
        .map((note) => `has lost ${note}`),
      ...notes
        .filter((note) => copies.some((pdn) => pdn.split(note).length > 2))
        .map((note) => `has ${note} twice`),
    ].map((fault) => `${name} ${fault}`);
  });
}

async function begin(first: Visitor, url: string): Promise<Run> {
  let state = SEED;
  const random = (limit: number): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  await hurry(first);
  await first.press(
    'Play',
    'Two people',
    'Start the game',
    'Analyse',
    'Engine',
    'Book',
    'New chart',
  );
  await first.fill('Name', CHART);
  await first.press('Create');
  const tabs = [first, await first.secondTab(url)].map((visitor): Tab => ({
    visitor,
    saves: 'sound',
    unsaved: new Set(),
  }));
  return {
    random,
    url,
    tabs,
    expected: new Map([[CHART, { lines: [], notes: [], conflicts: 0 }]]),
    playMoves: [],
    notesWritten: 0,
    drilled: [],
  };
}

async function useAtRandom(start: () => Promise<Host>): Promise<void> {
  const [host, browser] = await Promise.all([start(), launchBrowser()]);
  const done: string[] = [];
  try {
    const first = await Visitor.arrive(
      browser,
      host.url,
      { size: 'desktop', input: 'mouse' },
      allowFaultySaves,
    );
    const run = await begin(first, host.url);
    let tab = pick(run, run.tabs);
    for (let step = 0; step < STEPS; step++) {
      if (!run.random(4)) tab = pick(run, run.tabs);
      const action = pick(run, ACTIONS);
      done.push(`${run.tabs.indexOf(tab)}:${tab.saves}:${action.name}`);
      await tab.visitor.settle();
      await action(run, tab);
    }
    for (const each of run.tabs) await mendSaves(each.visitor.page);
    await first.reload();
    await first.press(first.page.locator('.profile'));
    assert.deepEqual(faultsIn(await first.download('Export everything'), run), []);
    await first.press('Play');
    assert.equal(await first.fen(), positionAfter(run.playMoves).fen);
    await checkReviews(run, first);
    assert.deepEqual(
      run.tabs.flatMap(({ visitor }) => visitor.faults),
      [],
    );
  } catch (error) {
    console.log(`Seed ${SEED}, as tab:saves:action: ${done.join(' ')}`);
    throw error;
  } finally {
    await Promise.all([browser.close(), host.stop()]);
  }
}

void it('loses, doubles and changes nothing under serve', () => useAtRandom(startServer));
void it('loses, doubles and changes nothing in the static site', () => useAtRandom(startSite));
