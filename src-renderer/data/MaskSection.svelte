<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import FileInput from '@lucide/svelte/icons/file-input';
  import Plus from '@lucide/svelte/icons/plus';
  import type { ItemView, MaskView } from '../../src-main/api/views';
  import ExportDialog from '../export/ExportDialog.svelte';
  import { app } from '../state.svelte';
  import IconButton from '../ui/IconButton.svelte';
  import Segmented from '../ui/Segmented.svelte';

  const { item, mask }: { item: ItemView; mask: MaskView } = $props();

  const ROLES = [
    { value: 'test', label: 'Test' },
    { value: 'repair', label: 'Repair' },
  ] as const;
  const ROLE_HELP = {
    test: 'Hides true values, and scores runs against them.',
    repair: 'Covers bad values, so nothing is scored.',
  };

  let exporting = $state(false);
  const ids = $derived({ item: item.id, mask: mask.id });

  function rename({ currentTarget: field }: { currentTarget: HTMLInputElement }): void {
    if (field.value.trim() === '') field.value = mask.name;
    else void app.request('renameMask', { ...ids, name: field.value });
  }

  /** In the inspector's form, Enter would start a run. */
  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLInputElement }): void {
    if (event.key !== 'Enter' || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    rename(event);
  }
</script>

<section>
  <div class="line heading">
    <h2 class="spacer">Mask</h2>
    <IconButton icon={Plus} label="New mask" onclick={() => app.command('newMask')} />
    <IconButton icon={FileInput} label="Import a mask" onclick={() => app.command('importMask')} />
    <IconButton
      icon={Download}
      label="Export the mask"
      disabled={mask.count === 0}
      onclick={() => (exporting = true)}
    />
  </div>
  <div class="line">
    {#key mask.id}
      <input
        type="text"
        aria-label="Name of the mask"
        maxlength="200"
        value={mask.name}
        onchange={rename}
        {onkeydown}
      />
    {/key}
    <Segmented
      label="Role of the mask"
      options={ROLES}
      value={mask.role}
      onchange={(role) => app.request('setMaskRole', { ...ids, role })}
    />
  </div>
  <p class="muted">
    {item.truth ? 'Runs are scored against the truth file.' : ROLE_HELP[mask.role]}
    {#if mask.joined.length > 0}Runs also repair what is under {new Intl.ListFormat('en').format(
        mask.joined,
      )}.{/if}
  </p>
  {#if mask.role === 'repair' && item.masks.length > 1}
    <label class="line">
      <input
        type="checkbox"
        checked={!mask.apart}
        onchange={({ currentTarget }) =>
          app.request('setMaskApart', { ...ids, apart: !currentTarget.checked })}
      />
      Applies with the other masks too
    </label>
  {/if}
  {#if exporting}
    <ExportDialog
      title="Export {mask.name}"
      item={item.id}
      subject={{ type: 'mask', mask: mask.id }}
      onclose={() => (exporting = false)}
    >
      <p class="muted">Hidden entries are written as white, or 1.</p>
    </ExportDialog>
  {/if}
</section>

<style>
  .line {
    display: flex;
    gap: 6px;
    align-items: center;
  }

  .heading {
    gap: 0;
    margin: -6px -6px -4px 0;
  }

  input[type='text'] {
    flex: 1;
    min-width: 0;
    text-overflow: ellipsis;
  }

  label {
    font-size: 12px;
  }
</style>
