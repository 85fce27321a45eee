// The static site's detector of encodings. It is large, so it is a bundle of its own, which is
// fetched only for a file that is not UTF-8.

import { detectAll } from 'jschardet';

/** Those that draughts programs and editors write. Among all, a few names are too little to tell. */
const ENCODINGS = ['utf-16', 'utf-16-le', 'utf-16-be', 'cp866', 'koi8-r'].concat(
  ['1250', '1251', '1252', '1257'].map((number) => `windows-${number}`),
);

/** A name or two fit several code pages about as well, and Western European is the commonest. */
const WESTERN_WEIGHT = 1.5;

/** A label for TextDecoder, or undefined if the bytes are not text. */
export function detectEncoding(bytes: Uint8Array): string | undefined {
  const [likeliest] = detectAll(bytes, { detectEncodings: ENCODINGS, minimumThreshold: 0 })
    .map(({ encoding, confidence }) => ({
      label: encoding?.toLowerCase(),
      weight: confidence * (encoding === 'Windows-1252' ? WESTERN_WEIGHT : 1),
    }))
    .sort((a, b) => b.weight - a.weight);
  return likeliest?.label
    ?.replace(/16-(?=[lb]e)/, '16')
    .replace(/16$/, bytes[0] === 0xfe ? '16be' : '16');
}
