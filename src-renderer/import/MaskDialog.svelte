<script lang="ts">
  import { untrack } from 'svelte';
  import type { ItemView, MaskImportView } from '../../src-main/api/views';
  import { app } from '../state.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { formatShape, formatShare } from '../ui/format';
  import Segmented from '../ui/Segmented.svelte';
  import Pane from '../viewer/Pane.svelte';
  import ViewControls from '../viewer/ViewControls.svelte';
  import { Viewport } from '../viewer/viewport.svelte';

  const { item, view }: { item: ItemView; view: MaskImportView } = $props();

  const POLARITIES = [
    { value: 'white', label: 'White or non-zero' },
    { value: 'black', label: 'Black or zero' },
  ] as const;
  const FITS = [
    { value: 'resize', label: 'Resize', hint: 'Stretch the mask over the data' },
    { value: 'crop', label: 'Crop', hint: 'Align the top left corners' },
  ] as const;

  const viewport = untrack(() => new Viewport(item));
  const { polarity, fit } = $derived(view);
</script>

<Dialog
  title="Import the mask {view.name}"
  large
  action="Use mask"
  disabled={view.count === 0}
  onaction={() => app.request('endMaskImport', { take: true })}
  oncancel={() => app.request('endMaskImport', { take: false })}
>
  <div class="toolbar">
    <span class="muted">Missing is</span>
    <Segmented
      label="Missing is"
      options={POLARITIES}
      value={polarity}
      onchange={(chosen) => app.request('changeMaskImport', { polarity: chosen, fit })}
    />
    <span class="spacer"></span>
    <ViewControls {item} {viewport} />
  </div>
  {#if view.ambiguous}
    <p class="callout">
      Over half of this mask is white. Check that the marked part is the one that is missing.
    </p>
  {/if}
  {#if fit}
    <div class="callout">
      <p class="spacer">
        The mask is {formatShape(view.shape.slice(0, 2))}, but the data is {formatShape(
          item.shape.slice(0, 2),
        )}.
      </p>
      <Segmented
        label="Fit"
        options={FITS}
        value={fit}
        onchange={(chosen) => app.request('changeMaskImport', { polarity, fit: chosen })}
      />
    </div>
  {/if}
  <div class="frame">
    <Pane
      label="Mask preview"
      item={item.id}
      layer={{ type: 'maskImport' }}
      revision="{polarity} {fit}"
      {viewport}
    />
  </div>
  {#snippet status()}<strong>{formatShare(view.count, item.present)} missing</strong>{/snippet}
</Dialog>

<style>
  .toolbar {
    min-height: 0;
    padding: 0;
  }

  .frame {
    display: flex;
    flex: 1;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  strong {
    font-weight: 500;
  }
</style>
