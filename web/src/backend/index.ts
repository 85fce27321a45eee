import { decodingFiles } from './decode';
import { RECORDS_DATABASE, indexedTable } from './indexed';
import { serverCarrier, serverTable, takeToken, type OutageListener } from './server';
import { keepForOffline, standaloneCarrier } from './standalone';
import { TableStore } from './store';
import type { Backend } from './types';
import { askerOver, type Carrier } from './wire';

export { newId } from './table';
export * from './types';

/** Set by the build: true in the static site, false in the page that `serve` holds. */
declare const STANDALONE: boolean;

const CHANGES = 'spearhit';
const IMPORTED_KEY = 'spearhit-imported';
const CHANGES_GAMES = /^games (import|delete|join|separate)$/;

/** Unlike `Store.onChange`, this also hears the tab's own saves. */
export function onAnySave(listener: () => void): void {
  new BroadcastChannel(CHANGES).onmessage = listener;
}

/** Says so without opening a collection, which a first visit must not wait for. */
export function hasImportedGames(): boolean {
  return localStorage.getItem(IMPORTED_KEY) !== null;
}

export function connect(onOutage?: OutageListener): Promise<Backend> {
  const channel = new BroadcastChannel(CHANGES);
  let answered = false;
  const token = STANDALONE ? () => '' : takeToken();
  const send = STANDALONE ? standaloneCarrier() : serverCarrier(document.baseURI, token, onOutage);
  const carry: Carrier = async (verb, ...request) => {
    await send(verb, ...request);
    if (verb === 'games import') localStorage.setItem(IMPORTED_KEY, '');
    // Any sooner, the files for offline use would share the line with the engine.
    if (STANDALONE && !answered) keepForOffline();
    answered = true;
    if (CHANGES_GAMES.test(verb)) channel.postMessage('changed');
  };
  const table = STANDALONE ? indexedTable(RECORDS_DATABASE) : serverTable(document.baseURI, token);
  const kind = STANDALONE ? 'browser' : 'server';
  const asker = STANDALONE ? decodingFiles(askerOver(carry)) : askerOver(carry);
  return Promise.resolve({ kind, store: new TableStore(table, channel, asker), ...asker });
}
