#!/usr/bin/env node
import { startWorkerEarly } from '../jobs/workers';

// The worker and the commands take about as long to load, so they load side by side.
startWorkerEarly();
await import('./program');
