<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-exclamation-point';
  import type { RunView } from '../../src-main/api/runs';

  const { run }: { run: RunView } = $props();

  const text = $derived(
    [...run.warnings, ...(run.mask?.changed ? ['Its mask has changed since it ran.'] : [])].join('\n'),
  );
</script>

{#if text}<span role="img" aria-label={text} title={text}><CircleAlert size={14} /></span>{/if}

<style>
  span {
    display: inline-flex;
    color: var(--caution);
  }
</style>
