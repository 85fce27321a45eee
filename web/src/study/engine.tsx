// The engine's best lines for the position shown.

import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { playMove } from '../board/board';
import type { Arrow } from '../board/drawing';
import { opponentOf, sideName, squaresOf, type Line } from '../board/model';
import { numberedMoves } from '../board/score_sheet';
import type { Answer, Side } from '../contract';
import { changeSettings, settings } from '../shell/settings';
import type { Study } from './study';
import { nodeAt } from './tree';
import { ask, limits, lineArguments } from '../verbs';
import { run, Task } from '../view/tasks';
import { Certainty, classes, IconButton, Item, Switch } from '../view/widgets';

type Analysis = Answer<'analyze'>;
type Scored = Pick<Analysis, 'score' | 'verdict'>;

const LINES = 3;
const SECONDS = 20;
/** A move this close to the best gets an arrow too. */
const ARROW_MARGIN = 30;

const search = new Task();
const analysis = signal<Analysis | undefined>(undefined);

export function stopEngine(): void {
  search.stop();
  analysis.value = undefined;
}

export function startEngine(line: Line): void {
  stopEngine();
  if (!settings.engineOn) return;
  const onLine = (latest: Analysis): Analysis => (analysis.value = latest);
  run(() =>
    search.start((signal) =>
      ask(
        'analyze',
        { ...lineArguments(line), ...limits(SECONDS), lines: LINES, stream: true },
        { signal, onLine },
      ),
    ),
  );
}

function analysisOf({ board }: Study): Analysis | undefined {
  return analysis.value?.fen === board.position?.fen ? analysis.value : undefined;
}

export function engineArrows(study: Study): Arrow[] {
  const { lines = [], score: best = 0 } = analysisOf(study) ?? {};
  return lines
    .filter(({ score }) => best - score <= ARROW_MARGIN)
    .map(({ move }, index) => ({ route: squaresOf(move), kind: index ? 'other' : 'best' }));
}

function leaderOf({ score }: Scored, turn: Side): string {
  return sideName(score > 0 ? turn : opponentOf(turn));
}

export function inBrief(scored: Scored, turn: Side): string {
  if (scored.verdict === 'draw') return 'Draw';
  if (scored.verdict !== 'unknown') return `${leaderOf(scored, turn)} wins`;
  const men = Math.abs(scored.score / 100).toFixed(1);
  return men === '0.0' ? 'Level' : `${leaderOf(scored, turn)} +${men}`;
}

export function inWords(scored: Scored, turn: Side): string {
  const lead = Math.abs(scored.score);
  if (scored.verdict !== 'unknown') return inBrief(scored, turn);
  if (lead < 25) return 'About level';
  return `${leaderOf(scored, turn)} ${lead < 120 ? 'is better' : 'should win'}`;
}

/** The study's `onShown` starts the engine, if it is on. */
export function EnginePanel({ study }: { study: Study }): ComponentChildren {
  const onSwitch = (engineOn: boolean): Promise<unknown> =>
    Promise.all([changeSettings({ engineOn }), study.host.onShown?.()]);
  const [inFull, setInFull] = useState(false);
  const { position } = study.board;
  const shown = analysisOf(study);
  return (
    <section
      class={classes('card engine', settings.engineOn && 'on', inFull && 'full')}
      aria-label="Engine"
      aria-busy={search.running}
    >
      <div class="heading">
        <Switch label="Engine" value={settings.engineOn} onChange={onSwitch} />
        {shown && position && (
          <p class="badges">
            <strong>{inWords(shown, position.turn)}</strong>
            <Certainty exact={shown.verdict !== 'unknown'} title={`Depth ${shown.depth}`} />
          </p>
        )}
        {settings.engineOn && (
          <IconButton
            icon={inFull ? 'shut' : 'open'}
            label="Show the lines in full"
            pressed={inFull}
            onClick={() => setInFull(!inFull)}
          />
        )}
      </div>
      <ul class="list">
        {position &&
          shown?.lines.map(({ move, pv, score, verdict }) => (
            <li>
              <Item class="line" onClick={() => playMove(study.board, move)}>
                <span class={classes('badge', verdict !== 'unknown' && 'exact')}>
                  {inBrief({ score, verdict }, position.turn)}
                </span>
                <span>{numberedMoves(position, pv, nodeAt(study.tree, study.at).ply)}</span>
              </Item>
            </li>
          ))}
      </ul>
    </section>
  );
}
