<script lang="ts">
  import CircleStop from '@lucide/svelte/icons/circle-stop';
  import { app } from '../state.svelte';
  import IconButton from '../ui/IconButton.svelte';
  import { formatTimeLeft } from './status';

  const { done, total, secondsLeft } = $derived(app.project.runs);
</script>

{#if done < total && total > 1}
  <div role="group" aria-label="Queue">
    <progress aria-label="Runs done" value={done} max={total}></progress>
    <span class="muted clip">
      {done} of {total}{secondsLeft === undefined ? ' done' : `, ${formatTimeLeft(secondsLeft)}`}
    </span>
    <IconButton icon={CircleStop} label="Stop all runs" onclick={() => app.request('stopAllRuns')} />
  </div>
{/if}

<style>
  div {
    display: flex;
    gap: 6px;
    align-items: center;
    min-width: 0;
    margin-inline: -12px;
    font-size: 12px;
    font-variant-numeric: tabular-nums;
  }

  progress {
    width: clamp(28px, 12vw - 95px, 120px);
  }
</style>
