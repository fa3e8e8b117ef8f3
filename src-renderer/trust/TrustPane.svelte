<script lang="ts">
  import type { TrustLayer, TrustSubject } from '../../src-main/api/trust';
  import { call } from '../api';
  import Pane from '../viewer/Pane.svelte';
  import type { Viewport } from '../viewer/viewport.svelte';

  interface Props {
    label: string;
    subject: TrustSubject;
    layer: TrustLayer;
    viewport: Viewport;
    side?: 'left' | 'right';
  }

  const { label, subject, layer, viewport, side }: Props = $props();
</script>

<Pane
  {label}
  {viewport}
  {side}
  highlight="--accent"
  revision={JSON.stringify(layer)}
  source={(region) => call('trustTile', { subject, layer, region })}
/>
