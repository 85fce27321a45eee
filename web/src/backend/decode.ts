// The WebAssembly core reads only UTF-8, so the static site decodes a file before it sends it.

import type * as Detector from './detect';
import { Failure } from './types';
import type { Arguments, AskOptions } from './types';
import type { Asker } from './wire';

type Listeners = Pick<AskOptions, 'onNote'>;

const DETECTOR_BUNDLE = './detect.js';
const SAMPLE_LINES = 500;
const UTF8 = new TextDecoder();

function linesOf(bytes: Uint8Array): Uint8Array[] {
  const lines = [];
  for (let start = 0, end; start < bytes.length; start = end) {
    end = bytes.indexOf(0x0a, start) + 1 || bytes.length;
    lines.push(bytes.subarray(start, end));
  }
  return lines;
}

function decodeAs(encoding: string, bytes: Uint8Array): string {
  try {
    // Unless it streams, Node reads windows-1252 as Latin-1.
    return new TextDecoder(encoding).decode(bytes, { stream: true });
  } catch {
    throw new Failure('input', `The encoding ${encoding} is not known here.`);
  }
}

const isUtf8 = (bytes: Uint8Array): boolean => !UTF8.decode(bytes).includes('\uFFFD');

/** Undefined if the bytes are UTF-8 already, or no text at all. */
async function decodeForeign(
  bytes: Uint8Array,
  { onNote }: Listeners = {},
): Promise<string | undefined> {
  // Games in UTF-16 are mostly ASCII and zeros, which would pass for UTF-8.
  const wide = bytes.subarray(0, 64).includes(0);
  if (!wide && isUtf8(bytes)) return undefined;
  // Each line that is UTF-8 is taken as that, so files of different encodings may be joined.
  const parts = wide ? [bytes] : linesOf(bytes);
  const foreign = new Set(wide ? parts : parts.filter((line) => !isUtf8(line)));
  const sample = await new Blob([...foreign].slice(0, SAMPLE_LINES) as BlobPart[]).arrayBuffer();
  const { detectEncoding } = (await import(DETECTOR_BUNDLE)) as typeof Detector;
  const encoding = detectEncoding(new Uint8Array(sample));
  if (!encoding) return undefined;
  if (!wide) onNote?.(`the text is not UTF-8; assumed ${encoding}`);
  return parts
    .map((part) => (foreign.has(part) ? decodeAs(encoding, part) : UTF8.decode(part)))
    .join('');
}

/** The arguments, with their file as UTF-8. */
export async function decoded(args: Arguments = {}, listeners?: Listeners): Promise<Arguments> {
  const { text, encoding, ...rest } = args;
  if (!(text instanceof Uint8Array)) return args;
  if (typeof encoding === 'string') return { ...rest, text: decodeAs(encoding, text) };
  return { ...rest, text: (await decodeForeign(text, listeners)) ?? text };
}

export function decodingFiles(asker: Asker): Asker {
  return {
    ask: async (verb, args, options) => asker.ask(verb, await decoded(args, options), options),
    askText: async (verb, args, options) =>
      asker.askText(verb, await decoded(args, options), options),
  };
}
