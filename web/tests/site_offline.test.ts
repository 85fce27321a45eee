import { startSite } from './support/hosts';
import { tour } from './support/tour';

tour(
  'the static site, on a phone, offline',
  startSite,
  { size: 'phone', input: 'touch' },
  async (visitor, host) => {
    await visitor.page.evaluate(async () => (await navigator.serviceWorker.ready).scope);
    await host.stop();
    await visitor.page.context().setOffline(true);
    await visitor.reload();
  },
);
