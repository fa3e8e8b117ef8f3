import { startNodeEngine } from '../../src-main/jobs/node-engine';
import { allowance } from './support';

startNodeEngine(2, allowance);
