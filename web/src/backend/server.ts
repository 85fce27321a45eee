// Requests and the user's data under `spearhit serve`.

import type { Answer } from '../contract';
import type { Change, Table } from './table';
import { Failure } from './types';
import type { Arguments } from './types';
import { cancelled, checkSize, exchange, formAndFile } from './wire';
import type { Carrier } from './wire';

const TOKEN_KEY = 'spearhit-token';
const JSON_TYPE = 'application/json';
const FORM_TYPE = 'application/x-www-form-urlencoded';
const FIRST_PAUSE_MILLISECONDS = 100;
const LONGEST_PAUSE_MILLISECONDS = 1600;
/** Tries in about three seconds, which is enough for a restart. */
const QUIET_TRIES = 6;
const STOPPED = 'Spearhit has stopped. Start "spearhit serve" again.';

/** Hears that the server is still away, or with no message that it is back. */
export type OutageListener = (message?: string) => void;

/**
 * The token comes in the address that `serve` prints. It is taken out, so that a shared link does
 * not carry it, and kept, so that a bookmark needs none. A cookie would go to every port.
 */
export function takeToken(): () => string {
  const given = new URLSearchParams(location.search).get('token');
  if (given !== null) {
    localStorage.setItem(TOKEN_KEY, given);
    history.replaceState(null, '', location.pathname + location.hash);
  }
  // After a restart, the tab that `serve` opens brings every other tab the new token.
  return () => localStorage.getItem(TOKEN_KEY) ?? '';
}

/** A Blob is a form that is ready to send. */
function encode(args: Arguments | Blob): { query: string; type: string; body: BodyInit } {
  if (args instanceof Blob) return { query: '', type: FORM_TYPE, body: args };
  if (args.text instanceof Uint8Array) {
    const query = `?${formAndFile(args).form}`;
    return { query, type: 'application/octet-stream', body: args.text as BodyInit };
  }
  const body = JSON.stringify(args);
  checkSize(new Blob([body]).size);
  return { query: '', type: JSON_TYPE, body };
}

/** False if the connection fails before the answer ends. */
async function post(
  url: URL,
  request: RequestInit,
  hear: (frames: string) => void,
): Promise<boolean> {
  const reader = (await fetch(url, request).catch(() => undefined))?.body?.getReader();
  const decoder = new TextDecoder();
  for (let unheard = ''; ;) {
    const piece = await reader?.read().catch(() => undefined);
    if (!piece || piece.done) return piece !== undefined;
    const text = decoder.decode(piece.value, { stream: true });
    const end = text.lastIndexOf('\n') + 1;
    if (end > 0) hear(unheard + text.slice(0, end));
    unheard = end > 0 ? text.slice(end) : unheard + text;
  }
}

function pause(milliseconds: number, signal: AbortSignal | undefined): Promise<unknown> {
  return new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    signal?.addEventListener('abort', resolve, { once: true });
  });
}

/**
 * Every request is safe to repeat, so one that does not get through is sent again: for a few
 * seconds or, if there is someone to tell of the wait, until the server is back.
 */
export function serverCarrier(
  base: string,
  token = (): string => '',
  onOutage?: OutageListener,
): Carrier<Arguments | Blob> {
  return async (verb, args, hear, signal) => {
    const { query, type, body } = encode(args);
    const url = new URL(`api/${verb.replace(' ', '/')}${query}`, base);
    const request = (): RequestInit => ({
      method: 'POST',
      headers: { Authorization: `Bearer ${encodeURIComponent(token())}`, 'Content-Type': type },
      body,
      signal: signal ?? null,
    });
    let tries = 1;
    const hearBack = (frames: string): void => {
      if (tries > QUIET_TRIES) onOutage?.();
      tries = 1;
      hear(frames);
    };
    for (; !(await post(url, request(), hearBack)); tries++) {
      if (signal?.aborted) throw cancelled();
      if (tries >= QUIET_TRIES && !onOutage) throw new Failure('system', STOPPED);
      if (tries >= QUIET_TRIES) onOutage?.(`${STOPPED} This page will then carry on.`);
      hear('{"restart":true}');
      await pause(
        Math.min(FIRST_PAUSE_MILLISECONDS * 2 ** (tries - 1), LONGEST_PAUSE_MILLISECONDS),
        signal,
      );
    }
  };
}

/**
 * A form is read where it lies, in about half the time and memory that JSON takes. Only
 * what its reader would mistake is escaped.
 */
function formOf({ key: [profile, kind, id], expected, version }: Change): string {
  return Object.entries({ profile, kind, id, expected, ...version })
    .map(([name, value]) => `${name}=${String(value).replace(/[%&+]/g, encodeURIComponent)}&`)
    .join('');
}

export function serverTable(base: string, token: () => string): Table {
  const carry = serverCarrier(base, token);
  return {
    async read(...[profile, kind, id]) {
      return (await exchange<Answer<'store read'>>(carry, 'store read', { profile, kind, id }))
        .lines;
    },
    async count(profile, kind) {
      const { lines } = await exchange<Answer<'store count'>>(carry, 'store count', {
        profile,
        kind,
      });
      return lines[0]?.count ?? 0;
    },
    async commit(changes) {
      // A whole import may be longer than a string can be.
      const body = new Blob(changes.map(formOf));
      const { lines } = await exchange<Answer<'store commit'>, Blob>(carry, 'store commit', body);
      return lines[0]?.committed === true;
    },
  };
}
