import { startServer } from './support/hosts';
import { tour } from './support/tour';

tour('serve, on a desktop, by mouse', startServer, {
  size: 'desktop',
  input: 'mouse',
  audited: true,
});
