// Requests and the user's data under `spearhit serve`.

import type { Row, Table } from './table';
import { Failure } from './types';
import { cancelled, encodeForm, exchange } from './wire';
import type { Carrier } from './wire';

export function serverCarrier(base: string): Carrier<string | Blob> {
  return async (verb, form, hear, signal) => {
    const unreachable = (): never => {
      if (signal?.aborted) throw cancelled();
      throw new Failure('system', 'Spearhit has stopped. Start "spearhit serve" and try again.');
    };
    const url = new URL(`api/${verb.replace(' ', '/')}`, base);
    const headers = { 'Content-Type': 'application/x-www-form-urlencoded' };
    const request = { method: 'POST', headers, body: form, signal: signal ?? null };
    const response = await fetch(url, request).catch(unreachable);
    const reader = response.body?.getReader();
    const decoder = new TextDecoder();
    let unheard = '';
    while (reader) {
      const piece = await reader.read().catch(unreachable);
      if (piece.done) break;
      const text = decoder.decode(piece.value, { stream: true });
      const end = text.lastIndexOf('\n') + 1;
      if (end > 0) hear(unheard + text.slice(0, end));
      unheard = end > 0 ? text.slice(end) : unheard + text;
    }
  };
}

export function serverTable(base: string): Table {
  const carry = serverCarrier(base);
  return {
    async read(...[profile, kind, id]) {
      return (await exchange<Row>(carry, 'store read', encodeForm({ profile, kind, id }))).lines;
    },
    async commit(changes) {
      // A whole import may be longer than a string can be.
      const form = new Blob(
        changes.map(
          ({ key: [profile, kind, id], expected, version }) =>
            `${encodeForm({ profile, kind, id, expected, ...version })}&`,
        ),
      );
      const { lines } = await exchange<{ committed: boolean }, Blob>(carry, 'store commit', form);
      return lines[0]?.committed === true;
    },
  };
}
