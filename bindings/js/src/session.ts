// The package's session, over the workers that the static site uses. index.d.ts describes it.

import type { TableFiles } from '../../../web/src/backend/core';
import { decoded } from '../../../web/src/backend/decode';
import { Preload } from '../../../web/src/backend/preload';
import { Failure, type Arguments, type AskOptions } from '../../../web/src/backend/types';
import { exchange } from '../../../web/src/backend/wire';
import { workerCarrier, type WorkerPort } from '../../../web/src/backend/workers';
import type { Answer } from '../../../web/src/contract';
import type { Game, Session } from '../index';
import { HeldCollections } from './collection';

/** What differs between Node and a browser. */
export interface Host {
  load(file: string): Promise<Uint8Array<ArrayBuffer>>;
  spawn(): WorkerPort;
}

export async function openSession(host: Host, engineFile: string): Promise<Session> {
  const load: Host['load'] = (file) =>
    host.load(file).catch((cause: unknown) => {
      throw new Failure('system', `Could not load ${file}: ${String(cause)}`);
    });
  const loadTables = async (): Promise<TableFiles> => {
    const [list, bytes] = await Promise.all([load('tables.json'), load('tables.bin')]);
    return { files: JSON.parse(new TextDecoder().decode(list)) as TableFiles['files'], bytes };
  };
  const workers: WorkerPort[] = [];
  const underWay = new Set<AbortController>();
  let closed = false;
  const collections = new HeldCollections();
  const send = workerCarrier({
    spawn() {
      if (closed) throw new Failure('usage', 'The session is closed.');
      return (workers[workers.length] = collections.lendTo(host.spawn()));
    },
    module: await WebAssembly.compile(await load(engineFile)),
    tables: new Preload(loadTables),
    keepsGames: true,
  });
  const carry = collections.inTurn(send);

  async function request<Line>(verb: string, args: Arguments, options: AskOptions<Line> = {}) {
    if (closed) throw new Failure('usage', 'The session is closed.');
    const controller = new AbortController();
    const abort = (): void => controller.abort();
    const notes: string[] = [];
    const onNote = (note: string): void => {
      notes.push(note);
      options.onNote?.(note);
    };
    if (options.signal?.aborted) abort();
    options.signal?.addEventListener('abort', abort);
    underWay.add(controller);
    try {
      const { signal } = controller;
      const answer = await exchange(carry, verb, await decoded(args, { onNote }), {
        ...options,
        signal,
        onNote,
      });
      if (answer.problems === 0) return answer;
      throw Object.assign(new Failure('input', notes.join('\n')), { lines: answer.lines });
    } finally {
      options.signal?.removeEventListener('abort', abort);
      underWay.delete(controller);
    }
  }

  const session: Session = {
    ask: async (verb, args, options) => (await request(verb, { ...args }, options)).lines,
    askText: async (verb, args, options) =>
      (await request(verb, { ...args, plain: true }, options)).text,
    createGame: (start) => createGame(session, { ...start }),
    close() {
      closed = true;
      for (const controller of underWay) controller.abort();
      for (const worker of workers) worker.terminate();
    },
  };
  return session;
}

async function createGame(session: Session, start: Game['args']): Promise<Game> {
  let played: string[] = [];
  let changing: Promise<unknown> = Promise.resolve();
  const view = async (moves: string[]) => {
    const args = { ...start, moves: moves.join(' ') };
    const [state] = (await session.ask('moves', args)) as [Answer<'moves'>];
    played = moves;
    const legalMoves = state.moves.map(({ move }) => move);
    return { args, fen: state.fen, legalMoves, result: state.result };
  };
  // Changes are made in the order asked, even if the caller does not wait for each.
  const change = async (next: () => string[]): Promise<void> => {
    const changed = changing.then(async () => Object.assign(game, await view(next())));
    changing = changed.catch(() => undefined);
    await changed;
  };
  const game: Game = {
    ...(await view([])),
    play: (...moves) =>
      change(() => {
        if (moves.every((move) => /^\s*\S+\s*$/.test(move))) return [...played, ...moves];
        throw new Failure('input', "Give each move by itself, as in play('11-15', '22-18').");
      }),
    undo: () =>
      change(() => {
        if (played.length > 0) return played.slice(0, -1);
        throw new Failure('input', 'No move has been played.');
      }),
  };
  return game;
}
