import { startSite } from './support/hosts';
import { tour } from './support/tour';

tour('the static site, on a desktop, by keyboard alone', startSite, {
  size: 'desktop',
  input: 'keyboard',
});
