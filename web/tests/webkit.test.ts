import { ISOLATION, startServer, startSiteWithEndings } from './support/hosts';
import { mainFlows, siteFlows } from './support/main_flows';
import { startWebKit } from './support/other_browsers';

// This WebKit cannot use the threads that the host allows, and must do without them.
mainFlows(
  'the static site in WebKit',
  startWebKit,
  () => startSiteWithEndings(ISOLATION),
  siteFlows(true),
);
mainFlows('serve in WebKit', startWebKit, startServer);
