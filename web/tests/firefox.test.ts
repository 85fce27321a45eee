import { startServer, startSiteWithEndings } from './support/hosts';
import { mainFlows, siteFlows } from './support/main_flows';
import { startFirefox } from './support/other_browsers';

mainFlows('the static site in Firefox', startFirefox, startSiteWithEndings, siteFlows(false));
mainFlows('serve in Firefox', startFirefox, startServer);
