// The rules and the notation, from the small module that the script holds. apps/wasm/embed.c is the
// other side.

import bytes from 'embed.wasm';
import type { Line, Position } from '../board/model';
import type { TreeAnswer } from '../contract';

export type EmbeddedGame = Pick<TreeAnswer, 'rules' | 'result' | 'tags' | 'nodes'> & {
  notation: string;
};

export interface Unreadable {
  error: string;
}

interface RulesExports {
  readonly memory: WebAssembly.Memory;
  _initialize(): void;
  allocate(size: number): number;
  release(at: number): void;
  games(...strings: number[]): number;
  board(...strings: number[]): number;
}

let starting: Promise<RulesExports> | undefined;

async function start(): Promise<RulesExports> {
  // The C library names calls on files, which nothing here makes.
  const imports = { wasi_snapshot_preview1: new Proxy({}, { get: () => () => 0 }) };
  const { instance } = await WebAssembly.instantiate(bytes, imports).catch(() => {
    throw new Error(
      "The board cannot run: the browser is too old, or this site's content security policy lacks 'wasm-unsafe-eval'.",
    );
  });
  const exports = instance.exports as unknown as RulesExports;
  exports._initialize();
  return exports;
}

async function call(name: 'games' | 'board', ...strings: string[]): Promise<object> {
  const rules = await (starting ??= start());
  const memoryFrom = (at: number): Uint8Array => new Uint8Array(rules.memory.buffer, at >>> 0);
  const places = strings.map((string) => {
    const encoded = new TextEncoder().encode(string);
    const at = rules.allocate(encoded.length + 1);
    if (at === 0) throw new Error('The text is too large.');
    memoryFrom(at).set(encoded);
    return at;
  });
  const json = memoryFrom(rules[name](...places));
  const text = new TextDecoder().decode(json.subarray(0, json.indexOf(0)));
  places.forEach((at) => rules.release(at));
  const answer = JSON.parse(text) as object | Unreadable;
  if ('error' in answer) throw new Error(answer.error);
  return answer;
}

/** `rules` and `notation` may be empty, for each game's own. */
export function readGames(
  text: string,
  rules: string,
  notation: string,
): Promise<(EmbeddedGame | Unreadable)[]> {
  return call('games', text, rules, notation) as Promise<(EmbeddedGame | Unreadable)[]>;
}

export function describeBoard(line: Line, notation: string, attempt = ''): Promise<Position> {
  const { rules, fen = '', moves } = line;
  return call('board', rules, fen, moves.join(' '), notation, attempt) as Promise<Position>;
}
