<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-exclamation-point';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import X from '@lucide/svelte/icons/x';
  import { app } from '../state.svelte';
  import IconButton from './IconButton.svelte';
</script>

{#if app.notice}
  {const failed = $derived(app.notice.kind === 'error')}
  <div class={['notice', { failed }]} role={failed ? 'alert' : 'status'}>
    {#if failed}<CircleAlert size={16} />{:else}<CircleCheck size={16} />{/if}
    <p>{app.notice.message}</p>
    <IconButton icon={X} label="Dismiss" onclick={() => (app.notice = undefined)} />
  </div>
{/if}

<style>
  .notice {
    position: fixed;
    bottom: 48px;
    left: 50%;
    display: flex;
    gap: 10px;
    align-items: center;
    max-width: 640px;
    padding: 6px 6px 6px 14px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--surface);
    box-shadow: 0 6px 24px rgb(0 0 0 / 22%);
    color: var(--accent);
    translate: -50%;
  }

  .failed {
    border-color: var(--danger);
    color: var(--danger);
  }

  p {
    max-height: 40vh;
    overflow: auto;
    color: var(--text);
    overflow-wrap: anywhere;
    white-space: pre-line;
    user-select: text;
  }
</style>
