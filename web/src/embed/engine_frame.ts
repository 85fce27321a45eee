// Runs in embed-engine.html, for engine.ts. Any page may frame it, and it shares an origin with the
// player's own games, so it judges positions and carries no other request.

import { standaloneCarrier } from '../backend/standalone';
import { askerOver } from '../backend/wire';
import type { Answer } from '../contract';
import type { EngineQuestion, EngineReply } from './engine';

const THINKING_SECONDS = 1;

const asker = askerOver(standaloneCarrier());

async function judge({ rules, fen, moves, move }: EngineQuestion): Promise<EngineReply> {
  const args = { rules, fen, moves: moves.join(' ') || undefined, move, time: THINKING_SECONDS };
  const [judgement] = await asker.ask<Answer<'page judge'>>('page judge', args);
  return judgement ? { judgement } : { error: 'The engine gave no answer.' };
}

addEventListener('message', ({ data, ports: [port] }: MessageEvent<EngineQuestion | undefined>) => {
  if (!data) return port?.postMessage('ready');
  void judge(data)
    .catch((error: unknown) => ({ error: error instanceof Error ? error.message : String(error) }))
    .then((reply) => port?.postMessage(reply));
});
