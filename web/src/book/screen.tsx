// The book's charts and the player's own, beside a board.

import { spell, squaresOf } from '../board/model';
import { Stage } from '../board/stage';
import { goTo, type Screen } from '../shell/screen';
import { EditButtons } from '../study/editing';
import { listShelf, shelve, unshelve, type Entry, type Version } from '../study/library';
import { offerExport, offerImport } from '../study/sharing';
import { Study } from '../study/study';
import { askTree, ROOT } from '../study/tree';
import { askOne, backend, lineArguments } from '../verbs';
import { askName, confirmThen } from '../view/dialog';
import { h, type View } from '../view/dom';
import { Job, run } from '../view/loop';
import { notify } from '../view/notices';
import { Button, Select, type Options } from '../view/widgets';
import { askChart, askCharts, CLAIMS, type ChartName } from './charts';
import { currentRow, Grid } from './grid';
import { Place, type Transposition } from './place';

let bookCharts: ChartName[] = [];
let ownCharts: (Entry & Version)[] = [];
let bookChart: ChartName | undefined;
let own: (Entry & Version) | undefined;
let saves: Promise<unknown> = Promise.resolve();
let found: { terms: string[]; transpositions: Transposition[] } = { terms: [], transpositions: [] };
const lookUp = new Job();

const study: Study = new Study({
  onNewMove: async (move) => {
    if (own) await study.edit({ play: move });
    else
      notify(
        `This chart does not play ${spell(study.board.position, move)} here. To try your own moves, choose Analyse from here.`,
      );
  },
  onEdited: saveOwn,
  onShown: () => run(() => lookUp.start(lookUpPlace)),
});

/** One save at a time, so that each replaces the version that the last one made. */
async function saveOwn(): Promise<void> {
  const chart = own;
  const { pdn } = study.tree.record;
  if (!chart) return;
  const save = saves.then(async () =>
    Object.assign(chart, await shelve('chart', { title: chart.title, pdn }, chart), { pdn }),
  );
  saves = save.catch(() => undefined);
  await save;
}

async function ideasOfMove(signal: AbortSignal): Promise<string[]> {
  const { tree, at } = study;
  const { move, parent, terms } = tree.node(at);
  if (terms || !move) return terms?.split(/,\s*/) ?? [];
  const line = tree
    .path(study.heading, parent)
    .map((node) => tree.node(node).move)
    .join(' ');
  const { ideas } = await askOne<{ ideas: { term: string; ply: number }[] }>(
    'explain',
    { ...lineArguments(tree.lineTo(parent)), line },
    { signal },
  );
  return [...new Set(ideas.filter(({ ply }) => ply === 0).map(({ term }) => term))].slice(0, 3);
}

async function lookUpPlace(signal: AbortSignal): Promise<void> {
  const { tree, at } = study;
  found = { terms: [], transpositions: [] };
  if (at === ROOT) return;
  const [terms, places] = await Promise.all([
    ideasOfMove(signal),
    backend.ask<Omit<Transposition, 'chart'>>('page places', lineArguments(tree.lineTo(at)), {
      signal,
    }),
  ]);
  const others = places.filter(({ index, node }) => index !== bookChart?.index || node !== at);
  found = {
    terms,
    transpositions: others.map((place) => ({
      ...place,
      chart: bookCharts[place.index]?.name ?? '',
    })),
  };
}

async function openBookChart(chart: ChartName | undefined, at = ROOT): Promise<void> {
  if (!chart) return;
  const tree = await askChart(chart.index);
  [bookChart, own] = [chart, undefined];
  await study.open(tree, at);
}

/** The chart that the book itself starts with. */
function openFirstChart(): Promise<void> {
  return openBookChart(bookCharts.find(({ name }) => name === 'General Cooks'));
}

async function openOwn(chart: (Entry & Version) | undefined): Promise<void> {
  if (!chart) return;
  const tree = await askTree({ pdn: chart.pdn });
  [bookChart, own] = [undefined, chart];
  await study.open(tree);
}

async function refresh(): Promise<void> {
  ownCharts = (await listShelf('chart')).map((chart) => (chart.id === own?.id ? own : chart));
}

async function addOwn(title: string, pdn?: string): Promise<void> {
  const { record } = await askTree({ pdn, tag: [`Chart=${title}`] });
  const { id } = await shelve('chart', { title, pdn: record.pdn });
  await refresh();
  await openOwn(ownCharts.find((chart) => chart.id === id));
}

function deleteOwn({ title, id }: Entry & Version): void {
  confirmThen(
    `Delete ${title}?`,
    'The whole chart goes. This cannot be undone.',
    'Delete',
    async () => {
      await unshelve('chart', id);
      await Promise.all([refresh(), openFirstChart()]);
    },
  );
}

function chartLabel({ name, source, index, rows }: ChartName): string {
  const isFurther =
    bookCharts.findIndex((other) => other.name === name && other.source === source) < index;
  return `${name}${source === 'engine' ? ": the engine's lines" : ''}${isFurther ? `, ${rows[0] ?? ''}` : ''}`;
}

function ChartPicker(): View {
  const options: Options<string> = [
    ...bookCharts.map((chart) => [`book ${chart.index}`, chartLabel(chart)] as const),
    ...ownCharts.map(({ id, title }) => [id, `Mine: ${title}`] as const),
  ];
  const open = (value: string): Promise<void> =>
    value.startsWith('book ')
      ? openBookChart(bookCharts.find(({ index }) => value === `book ${index}`))
      : openOwn(ownCharts.find(({ id }) => id === value));
  return (
    <div class="picker">
      <Select
        label="Chart"
        options={options}
        value={own?.id ?? `book ${bookChart?.index ?? 0}`}
        onchange={open}
      />
    </div>
  );
}

function OwnTools({ chart }: { chart: Entry & Version }): View {
  const row = currentRow(study);
  const setVerdict = async (verdict: string): Promise<void> => {
    await study.replace(
      await askTree({ pdn: study.tree.record.pdn, at: row?.end, verdict }),
      study.at,
    );
  };
  return [
    <EditButtons study={study} />,
    <div class="heading">
      <Select
        label="Verdict of this row"
        options={[['', 'None'], ...CLAIMS]}
        value={row?.claim ?? ''}
        onchange={setVerdict}
      />
      <span class="soft" role="status">
        {chart.pdn === study.tree.record.pdn ? 'Saved' : 'Not saved yet'}
      </span>
    </div>,
  ];
}

function ChartActions({ title }: { title: string }): View {
  const { tree, at } = study;
  const chart = own;
  const analyse = async (): Promise<void> => {
    const { record } = await askTree({
      ...lineArguments(tree.lineTo(study.heading)),
      tag: [`Event=${title} ${currentRow(study)?.name ?? ''}`],
    });
    goTo('analyse', { pdn: record.pdn, at: String(tree.lineTo(at).moves.length) });
  };
  return (
    <div class="pairs">
      <Button onclick={analyse}>Analyse from here</Button>
      <Button
        onclick={() => goTo('drill', { deck: chart ? `chart ${chart.id}` : `book ${title}` })}
      >
        Drill this chart
      </Button>
      <Button onclick={() => offerExport(study, title)}>Share or print</Button>
      <Button onclick={() => askName('New chart', '', 'Create', addOwn)}>New chart</Button>
      <Button onclick={() => offerImport((entry) => addOwn(entry.title, entry.pdn))}>
        Open a chart
      </Button>
      {chart ? (
        <Button onclick={() => deleteOwn(chart)}>Delete this chart</Button>
      ) : (
        <Button onclick={() => addOwn(`${title} (copy)`, tree.record.pdn)}>Copy to edit</Button>
      )}
    </div>
  );
}

function view(): View {
  const { tree, at } = study;
  const title = own?.title ?? bookChart?.name ?? '';
  const onward = new Set(tree.path(study.heading, at));
  const arrows = tree.childrenOf(at).map((node) => ({
    route: squaresOf(tree.node(node).move ?? ''),
    kind: onward.has(node) ? ('best' as const) : ('other' as const),
  }));
  return (
    <Stage board={study.board} stepping={study.stepping} arrows={arrows} wide>
      {study.loaded && [
        <ChartPicker />,
        tree.childrenOf(ROOT).length ? (
          <Grid study={study} />
        ) : (
          <p class="message plain">
            Play moves on the board to make the first row. Step back and play another move to start
            a new one.
          </p>
        ),
        own && <OwnTools chart={own} />,
        <Place
          study={study}
          title={title}
          {...found}
          onTranspose={({ index, node }) => openBookChart(bookCharts[index], node)}
        />,
        <ChartActions title={title} />,
      ]}
    </Stage>
  );
}

async function enter(): Promise<void> {
  [bookCharts] = await Promise.all([askCharts(), refresh()]);
  await (study.loaded ? study.go(study.at) : openFirstChart());
}

export const bookScreen: Screen = {
  title: 'Book',
  enter,
  leave: () => lookUp.stop(),
  refresh,
  view,
};
