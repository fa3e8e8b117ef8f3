import { setFlagsFromString } from 'node:v8';
import { hasRelaxedSimd } from './node-engine';

/** For Lacuna's own processes. The library leaves its host's flags alone. */
export function setEngineFlags(): void {
  if (!hasRelaxedSimd()) setFlagsFromString('--experimental-wasm-relaxed-simd');
}
