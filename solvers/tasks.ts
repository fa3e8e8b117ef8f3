/** What a compute thread needs: the engine, and every module that defines a task. */
import './linalg/shrink-all';

export { serveEngine } from './engine/engine';
