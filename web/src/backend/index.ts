import { serverCarrier, serverTable } from './server';
import { TableStore } from './store';
import type { Backend } from './types';
import { askerOver } from './wire';

export * from './types';

export function connect(): Promise<Backend> {
  const channel = new BroadcastChannel('spearhit');
  const carry = serverCarrier(document.baseURI);
  const store = new TableStore(serverTable(carry), channel);
  return Promise.resolve({ kind: 'server', store, ...askerOver(carry) });
}
