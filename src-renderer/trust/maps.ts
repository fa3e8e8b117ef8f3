import { untrack } from 'svelte';
import type { ItemView } from '../../src-main/api/views';
import { Viewport } from '../viewer/viewport.svelte';

/** A viewport that starts with everything in view, since a map is first read as a whole. */
export function mapOf(item: () => ItemView): Viewport {
  const viewport = new Viewport(untrack(item));
  viewport.fit();
  return viewport;
}
