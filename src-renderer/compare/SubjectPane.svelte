<script lang="ts">
  import type { Output } from '../../solvers/problem/result';
  import type { Argument, Layer } from '../../src-main/api/contract';
  import type { ItemView } from '../../src-main/api/views';
  import type { Legend } from '../../src-main/display/colours';
  import { call } from '../api';
  import { colourProperty } from '../ui/format';
  import Pane from '../viewer/Pane.svelte';
  import type { TileSource } from '../viewer/source';
  import type { Viewport } from '../viewer/viewport.svelte';
  import type { Subject } from './stage.svelte';
  import type { Timeline } from './timeline.svelte';

  export interface Scene {
    item: ItemView;
    output: Output;
    viewport: Viewport;
    timeline: Timeline;
    /** What the newest run was given; before there is one, what the next would be given. */
    masked?: { name: string; layer: Layer; revision?: string };
    peeking: boolean;
    /** The panes share one colour scale, so its key is shown once for them all. */
    onlegend: (legend: Legend) => unknown;
  }

  interface Props {
    scene: Scene;
    subject: Subject;
    label?: string;
    /** Shows the run's error, or else its difference from another, on a scale up to `limit`. */
    minus?: { run?: { id: string; revision: number }; limit: number };
    side?: 'left' | 'right';
  }

  const { scene, subject, label, minus, side }: Props = $props();

  const { item, output, viewport, timeline, masked, peeking } = $derived(scene);
  const run = $derived(typeof subject === 'string' ? undefined : subject);
  const request = $derived.by((): Omit<Argument<'runTile'>, 'region'> | undefined => {
    if (!run || peeking) return undefined;
    const frameOf = (id?: string): number | undefined => (id ? timeline.positionOf(id)?.frame : undefined);
    const less = minus && { run: minus.run?.id, iteration: frameOf(minus.run?.id), limit: minus.limit };
    return { item: item.id, run: run.id, output, iteration: frameOf(run.id), minus: less };
  });
  const layer = $derived<Layer>(
    subject === 'masked' && masked && !peeking ? masked.layer : { type: 'original' },
  );

  const source: TileSource = async (region) => {
    if (!request) return call('tile', { item: item.id, layer, region });
    const tile = await call('runTile', { ...request, region });
    if (tile?.legend) scene.onlegend(tile.legend);
    return tile && { ...tile, legend: undefined };
  };
</script>

<Pane
  label={label ?? run?.name ?? (subject === 'masked' ? 'Masked' : 'Original')}
  {source}
  revision={JSON.stringify(
    request ? [request, run?.revision, minus?.run?.revision] : [layer, masked?.revision],
  )}
  highlight={run && colourProperty(run)}
  {viewport}
  {side}
/>
