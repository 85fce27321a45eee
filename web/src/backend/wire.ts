// Requests as forms and answers as frames; src/requests/wire.h is the other end.

import { Failure } from './types';
import type { Arguments, AskOptions, Backend, FailureKind, Progress, Value } from './types';

/** Carries one request. `hear` gets the answer's frames, as whole lines. */
export type Carrier<Form = string> = (
  verb: string,
  form: Form,
  hear: (frames: string) => void,
  signal: AbortSignal | undefined,
) => Promise<void>;

export type Asker = Pick<Backend, 'ask' | 'askText'>;

interface Frame<Line> {
  line?: Line;
  text?: string;
  note?: string;
  progress?: Progress;
  done?: true;
  error?: string;
  kind?: FailureKind;
}

const MOST_MEGABYTES = 64;

const BYTE_SPELLINGS = Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  return /[\w.-]/.test(character) ? character : `%${byte.toString(16).padStart(2, '0')}`;
});

function tooLarge(): Failure {
  return new Failure(
    'input',
    `That is too large: a request may hold ${MOST_MEGABYTES} MB at most.`,
  );
}

function encodeField(name: string, value: Value): string[] {
  if (value === undefined || value === false) return [];
  if (value instanceof Uint8Array) {
    if (value.length > MOST_MEGABYTES << 20) throw tooLarge();
    return [`${name}=${Array.from(value, (byte) => BYTE_SPELLINGS[byte]).join('')}`];
  }
  if (typeof value === 'object') return value.flatMap((item) => encodeField(name, item));
  return [new URLSearchParams({ [name]: value === true ? '' : String(value) }).toString()];
}

export function encodeForm(args: Arguments): string {
  return Object.entries(args)
    .flatMap(([name, value]) => encodeField(name, value))
    .join('&');
}

function checkedForm(args: Arguments): string {
  const form = encodeForm(args);
  if (form.length > MOST_MEGABYTES << 20) throw tooLarge();
  return form;
}

export function cancelled(): Failure {
  return new Failure('cancelled', 'The request was cancelled.');
}

export async function exchange<Line, Form = string>(
  carry: Carrier<Form>,
  verb: string,
  form: Form,
  options: AskOptions<Line> = {},
): Promise<{ lines: Line[]; text: string }> {
  const answer = { lines: [] as Line[], text: '' };
  let last: Frame<Line> = {};
  const hear = (frames: string): void => {
    for (const line of frames.split('\n')) {
      if (line === '' || options.signal?.aborted) continue;
      last = JSON.parse(line) as Frame<Line>;
      if (last.text !== undefined) answer.text += last.text;
      if (last.note !== undefined) options.onNote?.(last.note);
      if (last.progress) options.onProgress?.(last.progress);
      if (last.line === undefined) continue;
      answer.lines.push(last.line);
      options.onLine?.(last.line);
    }
  };
  if (!options.signal?.aborted) await carry(verb, form, hear, options.signal);
  if (options.signal?.aborted) throw cancelled();
  if (last.done) return answer;
  throw new Failure(last.kind ?? 'system', last.error ?? 'The answer was cut short.');
}

export function askerOver(carry: Carrier): Asker {
  return {
    async ask<Line>(verb: string, args: Arguments = {}, options?: AskOptions<Line>) {
      return (await exchange(carry, verb, checkedForm(args), options)).lines;
    },
    async askText(verb: string, args: Arguments = {}, options?: AskOptions<never>) {
      return (await exchange(carry, verb, checkedForm({ ...args, plain: true }), options)).text;
    },
  };
}
