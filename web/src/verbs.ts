// The page's one connection to Spearhit, and the questions that several screens ask of it.

import { connect } from './backend';
import type { AskOptions, Backend } from './backend/types';
import type { Line, Position } from './board/model';
import type { Answer, Args, Verb } from './contract';
import { settings } from './shell/settings';
import { dismissToast, notify } from './view/toast';

const QUICK_NODES_A_SECOND = 20_000;
const QUICK_MOST_NODES = 80_000;

export let backend: Backend;

export async function openBackend(): Promise<void> {
  backend = await connect((message) => (message ? notify(message, 'problem') : dismissToast()));
}

export const RULE_SETS = [
  ['pool', 'Pool'],
  ['pool-most', 'Pool: must take the most'],
  ['pool-valuable', 'Pool: most pieces, then most kings'],
  ['pool-flying', 'Pool: flying king'],
  ['pool-flying-uncrowned', 'Pool: flying king, uncrowned'],
  ['pool-unified', 'Pool: White moves first'],
  ['russian', 'Russian'],
  ['brazilian', 'Brazilian'],
] as const;

export function rulesName(rules: string): string {
  return RULE_SETS.find(([name]) => name === rules)?.[1] ?? rules;
}

/** The lines of a verb's answer. contract.ts has each verb's arguments and fields. */
export function ask<V extends Verb>(
  verb: V,
  args: Args<V>,
  options?: AskOptions<Answer<V>>,
): Promise<Answer<V>[]> {
  return backend.ask(verb, args, options);
}

/** The last line of a verb's answer. */
export async function askLast<V extends Verb>(
  verb: V,
  args: Args<V>,
  options?: AskOptions<Answer<V>>,
): Promise<Answer<V>> {
  const answer = (await ask(verb, args, options)).at(-1);
  if (answer === undefined) throw new Error(`Spearhit gave no answer to "${verb}"`);
  return answer;
}

export function lineArguments({
  rules,
  fen,
  moves,
}: Line): Pick<Args<'moves'>, 'rules' | 'fen' | 'moves'> {
  return { rules, fen, moves: moves.join(' ') || undefined };
}

/** Search limits for work that would take `seconds` at the normal setting. */
export function limits(seconds: number): { nodes: number } | { time: number } {
  if (settings.effort === 'quick')
    return { nodes: Math.min(QUICK_MOST_NODES, Math.round(seconds * QUICK_NODES_A_SECOND)) };
  return { time: settings.effort === 'long' ? 5 * seconds : seconds };
}

export function askBoard(line: Line, attempt?: string): Promise<Position> {
  return askLast('page board', {
    ...(line.state ? { state: line.state } : lineArguments(line)),
    notation: settings.notation || undefined,
    try: attempt,
  });
}

export async function askPosition(
  kind: 'odds' | 'ending' | 'last-move',
  args: Args<'page position'>,
): Promise<string> {
  const seed = 1 + Math.floor(Math.random() * 2 ** 30);
  return (await askLast('page position', { kind, seed, ...args })).fen;
}

/** The moves of a balanced opening, drawn by lot. Three plies is the custom in checkers. */
export async function askBallot(rules: string): Promise<string[]> {
  return (await askLast('openings table', { rules, ballot: 3 })).moves;
}

export type Judgement = Answer<'page judge'>;

/** The best move and, if `move` is given, a grade for it. */
export function askJudgement(line: Line, signal: AbortSignal, move?: string): Promise<Judgement> {
  return askLast('page judge', { ...lineArguments(line), ...limits(0.7), move }, { signal });
}
