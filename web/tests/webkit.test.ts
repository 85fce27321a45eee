import { startServer, startSiteWithEndings } from './support/hosts';
import { mainFlows, siteFlows } from './support/main_flows';
import { startWebKit } from './support/other_browsers';

mainFlows('the static site in WebKit', startWebKit, startSiteWithEndings, siteFlows(true));
mainFlows('serve in WebKit', startWebKit, startServer);
