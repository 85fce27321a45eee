// The book's charts and the player's own, beside a board.

import { effect, signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { BoardLayout } from '../board/layout';
import { SIDES, squaresOf, withSquareNames } from '../board/model';
import { loadPlace, savePlace } from '../shell/place';
import { deleteRecord, findUnsaved } from '../shell/saving';
import { goTo, type Screen } from '../shell/screen';
import { EditButtons } from '../study/editing';
import { engineArrows, EnginePanel, startEngine, stopEngine } from '../study/engine';
import { offerImport } from '../study/importing';
import { listEntries, type StoredEntry } from '../study/library';
import { offerExport } from '../study/sharing';
import {
  catchUp,
  createStudy,
  editTree,
  findEntry,
  findOrMakeEntry,
  goToNode,
  isLoaded,
  openStudy,
  renameStudy,
  steppingOf,
  Study,
  type Opening,
} from '../study/study';
import { askTree, childrenOf, lineTo, nodeAt, pathTo, ROOT, type Tree } from '../study/tree';
import { ask, askLast, lineArguments } from '../verbs';
import { askName, confirmThen } from '../view/dialog';
import { run, Task } from '../view/tasks';
import { notify } from '../view/toast';
import { Button, Select, type Options } from '../view/widgets';
import { askChart, askCharts, CLAIMS, isQuestioned, type ChartName } from './charts';
import {
  closeCheck,
  flawArrows,
  FlawsPanel,
  isCheckOpen,
  offerCheck,
  setRepertoireSide,
} from './flaws';
import { currentRow, Grid } from './grid';
import { Place, type Transposition } from './place';
import { repertoireSide } from './repertoire';
import { offerSearch } from './search';
import { analyseLine, TrueVerdict } from './verdict';

const bookCharts = signal<ChartName[]>([]);
const storedCharts = signal<StoredEntry[]>([]);
/** The book's chart that is open, unless the study has an entry of the player's. */
const bookChart = signal<ChartName | undefined>(undefined);
const terms = signal<string[]>([]);
const transpositions = signal<Transposition[]>([]);
const lookUp = new Task();
let active = false;

const study: Study = createStudy({
  kind: 'chart',
  onNewMove: async (move) => {
    if (study.entry) await editTree(study, { play: move });
    else
      notify(
        `This chart does not play ${withSquareNames(study.board.position, move)} here. To try your own moves, choose Analyse from here.`,
      );
  },
  onShown: followPosition,
});

function followPosition(): void {
  if (active && study.entry && !isCheckOpen()) startEngine(lineTo(study.tree, study.at));
  else if (active) stopEngine();
  run(() => lookUp.start(lookUpPlace));
}

interface BookPlace {
  /** A value of the chart picker. */
  chart: string;
  at: number;
  lineEnd: number;
}

function chartKey(): string {
  return study.entry?.id ?? `book ${bookChart.value?.index ?? 0}`;
}

effect(() => {
  if (isLoaded(study))
    savePlace('book', { chart: chartKey(), at: study.at, lineEnd: study.lineEnd });
});

async function ideasOfMove(signal: AbortSignal): Promise<string[]> {
  const { tree, at } = study;
  const { move, parent, terms: named } = nodeAt(tree, at);
  if (named || !move) return named?.split(/,\s*/) ?? [];
  const line = pathTo(tree, study.lineEnd, parent)
    .map((node) => nodeAt(tree, node).move)
    .join(' ');
  const { ideas } = await askLast(
    'explain',
    { ...lineArguments(lineTo(tree, parent)), line },
    { signal },
  );
  return [...new Set(ideas.filter(({ ply }) => ply === 0).map(({ term }) => term))].slice(0, 3);
}

async function lookUpPlace(signal: AbortSignal): Promise<void> {
  const { tree, at } = study;
  terms.value = transpositions.value = [];
  if (at === ROOT) return;
  const asked = ask('page places', lineArguments(lineTo(tree, at)), { signal });
  const [ideas, places] = await Promise.all([ideasOfMove(signal), asked]);
  terms.value = ideas;
  transpositions.value = places
    .filter(({ index, node }) => `book ${index}` !== chartKey() || node !== at)
    .map((place) => ({ ...place, chart: bookCharts.value[place.index]?.name ?? '' }));
}

/** Opens the chart of that key, or else the one that the book itself starts with. */
async function openChart(key?: string, place?: (tree: Tree) => Partial<Opening>): Promise<void> {
  const named = bookCharts.value.find(({ index }) => key === `book ${index}`);
  const chart = named ?? bookCharts.value.find(({ name }) => name === 'General Cooks');
  await openStudy(study, async () => {
    const own = named ? undefined : await findEntry(study, key);
    const tree = own?.tree ?? (await askChart(chart?.index ?? 0));
    return { ...own, tree, ...((own ?? named) && place?.(tree)) };
  });
  bookChart.value = chart;
}

async function listOwn(): Promise<void> {
  storedCharts.value = await listEntries('chart');
}

/** With the open one as it is now. */
function ownCharts(): StoredEntry[] {
  const others = storedCharts.value.filter(({ id }) => id !== study.entry?.id);
  return [...others, ...(study.entry ? [study.entry] : [])].sort((first, second) =>
    first.title.localeCompare(second.title),
  );
}

async function addOwn(title: string, pdn?: string): Promise<void> {
  await openStudy(study, async () =>
    findOrMakeEntry(study, await askTree({ pdn, tag: [`Chart=${title}`] }), title),
  );
  await listOwn();
}

async function renameOwn(title: string): Promise<void> {
  await editTree(study, { tag: [`Chart=${title}`] });
  renameStudy(study, title);
  study.undoStack = [];
  await listOwn();
}

function deleteOwn({ title, id }: StoredEntry): void {
  confirmThen(
    `Delete ${title}?`,
    'The whole chart goes. This cannot be undone.',
    'Delete',
    async () => {
      await deleteRecord('chart', id);
      await Promise.all([listOwn(), openChart()]);
    },
  );
}

function search(): void {
  const atRow = (index: number) => (tree: Tree) => {
    const { end = ROOT, fork } = tree.rows[index] ?? {};
    return { at: pathTo(tree, end, fork)[0] ?? end, lineEnd: end };
  };
  const own = study.entry;
  const charts = [
    ...(own ? [{ key: own.id, name: own.title, rows: study.tree.rows }] : []),
    ...bookCharts.value.map(({ index, name, rows }) => ({ key: `book ${index}`, name, rows })),
  ].sort((first, second) => Number(second.key === chartKey()) - Number(first.key === chartKey()));
  offerSearch(
    charts.flatMap(({ key, name: chart, rows }) =>
      rows.map(({ name, players = '' }, index) => ({
        chart,
        name,
        about: players,
        open: () => openChart(key, atRow(index)),
      })),
    ),
  );
}

function chartLabel({ name, source, index, rows }: ChartName): string {
  const isFurther =
    bookCharts.value.findIndex((other) => other.name === name && other.source === source) < index;
  return `${name}${source === 'engine' ? ": the engine's lines" : ''}${isFurther ? `, ${rows[0]?.name ?? ''}` : ''}`;
}

function ChartPicker(): ComponentChildren {
  const options: Options<string> = [
    ...bookCharts.value.map((chart) => [`book ${chart.index}`, chartLabel(chart)] as const),
    ...ownCharts().map(({ id, title }) => [id, `Mine: ${title}`] as const),
  ];
  return (
    <div class="picker">
      <Select
        label="Chart"
        options={options}
        value={chartKey()}
        onChange={(key) => Promise.all([openChart(key), listOwn()])}
      />
    </div>
  );
}

function OwnTools({ chart }: { chart: StoredEntry }): ComponentChildren {
  const row = currentRow(study);
  const { at } = study;
  const setVerdict = (verdict: string): Promise<void> =>
    editTree(study, { at: row?.end, verdict }, () => at);
  return (
    <>
      <EnginePanel study={study} />
      <EditButtons study={study} />
      <Button disabled={!childrenOf(study.tree, ROOT).length} onClick={() => offerCheck(study)}>
        Find holes and unsound moves
      </Button>
      <Select
        label="This chart is my repertoire for"
        options={[['', 'Neither side'], ...SIDES]}
        value={repertoireSide(study.tree) ?? ''}
        onChange={(side) => setRepertoireSide(study, side)}
      />
      <div class="heading">
        <Select
          label="Verdict of this row"
          options={[['', 'None'], ...CLAIMS]}
          value={row?.claim ?? ''}
          onChange={setVerdict}
        />
        <span class="soft" role="status">
          {findUnsaved('chart', chart.id) ? 'Not saved yet' : 'Saved'}
        </span>
      </div>
    </>
  );
}

function ChartActions({ title }: { title: string }): ComponentChildren {
  const { tree, at } = study;
  const chart = study.entry;
  const deck = chart ? `chart ${chart.id}` : `book ${title}`;
  const side = repertoireSide(tree);
  const analyse = (): Promise<void> =>
    analyseLine(
      lineTo(tree, study.lineEnd),
      lineTo(tree, at).moves.length,
      `${title} ${currentRow(study)?.name ?? ''}`,
    );
  return (
    <div class="pairs">
      <Button onClick={analyse}>Analyse from here</Button>
      <Button onClick={() => goTo('drill', { deck, ...(side && { side }) })}>
        Drill this chart
      </Button>
      <Button onClick={() => goTo('openings')}>Table of openings</Button>
      <Button onClick={() => offerExport(study, title)}>Share or print</Button>
      <Button onClick={() => askName('New chart', '', 'Create', addOwn)}>New chart</Button>
      <Button onClick={() => offerImport('chart', (entry) => addOwn(entry.title, entry.pdn))}>
        Open a chart
      </Button>
      {chart ? (
        <>
          <Button onClick={() => askName('Rename this chart', title, 'Rename', renameOwn)}>
            Rename
          </Button>
          <Button onClick={() => deleteOwn(chart)}>Delete this chart</Button>
        </>
      ) : (
        <Button onClick={() => addOwn(`${title} (copy)`, tree.pdn)}>Copy to edit</Button>
      )}
    </div>
  );
}

function CheckView(): ComponentChildren {
  const back = (): void => {
    closeCheck();
    followPosition();
  };
  return (
    <BoardLayout
      board={study.board}
      stepping={steppingOf(study)}
      arrows={flawArrows(study)}
      topic="check"
      actions={
        <Button nextStep onClick={back}>
          Back to the chart
        </Button>
      }
      wide
    >
      <FlawsPanel study={study} />
    </BoardLayout>
  );
}

function BookScreen(): ComponentChildren {
  if (isCheckOpen()) return <CheckView />;
  const { tree, at } = study;
  const title = study.entry?.title ?? bookChart.value?.name ?? '';
  const onward = new Set(pathTo(tree, study.lineEnd, at));
  const arrows = childrenOf(tree, at).map((node) => ({
    route: squaresOf(nodeAt(tree, node).move ?? ''),
    kind: onward.has(node) ? ('best' as const) : ('other' as const),
  }));
  const row = at === ROOT ? undefined : currentRow(study);
  const truth = row?.audit && isQuestioned(row) && (
    <TrueVerdict study={study} row={row} title={title} audit={row.audit} />
  );
  return (
    <BoardLayout
      board={study.board}
      stepping={steppingOf(study)}
      arrows={arrows.length ? arrows : engineArrows(study)}
      actions={truth}
      wide
    >
      {isLoaded(study) && (
        <>
          <ChartPicker />
          {childrenOf(tree, ROOT).length ? (
            <Grid study={study} />
          ) : (
            <p class="message plain">
              Play moves on the board to make the first row. Step back and play another move to
              start a new one.
            </p>
          )}
          {study.entry && <OwnTools chart={study.entry} />}
          <Place
            study={study}
            title={title}
            terms={terms.value}
            transpositions={transpositions.value}
            onTranspose={({ index, node }) => openChart(`book ${index}`, () => ({ at: node }))}
            onSearch={search}
          />
          <ChartActions title={title} />
        </>
      )}
    </BoardLayout>
  );
}

async function enter(given: URLSearchParams): Promise<void> {
  active = true;
  const wanted = given.get('chart');
  const { chart, at, lineEnd } = loadPlace<BookPlace>('book');
  [bookCharts.value] = await Promise.all([askCharts(), listOwn()]);
  if (wanted) return openChart(wanted, () => ({ at: Number(given.get('at')) }));
  await (isLoaded(study)
    ? Promise.all([goToNode(study, study.at), catchUp(study)])
    : openChart(chart, () => ({ at, lineEnd })));
}

function leave(): void {
  active = false;
  lookUp.stop();
  closeCheck();
  stopEngine();
}

export const bookScreen: Screen = {
  title: 'Book',
  enter,
  leave,
  refresh: () => Promise.all([listOwn(), catchUp(study)]),
  View: BookScreen,
};
