import { startServer } from './support/hosts';
import { tour } from './support/tour';

tour('serve, on a phone, by touch', startServer, { size: 'phone', input: 'touch', audited: true });
