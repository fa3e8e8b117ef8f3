// AssemblyScript, compiled once for each definition of `real` in widths/.
// Every kernel takes the chunk of work to do and its thread's scratch memory, then its own arguments.
// Pointers are byte addresses and strides count elements.
export { combine, multiplyEntries, whereKnown } from './combine';
export { updateAndMultiplyHermitian } from './hermitian';
export { consensus } from './consensus';
export { clear, copy } from './copy';
export { multiply } from './multiply';
export { solveRows } from './solve-rows';
export { sampleProduct, sparseMultiply } from './sparse';
export { reflect, rotate } from './strips';
export { updateAndMultiply } from './symmetric';
export { conditionRows, invert } from './condition-rows';
export { addPatches, fillPatches } from './fill-patches';
export { matchPatches } from './match-patches';
export { filterRows } from './filter';
