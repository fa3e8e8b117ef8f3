<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-exclamation-point';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Lightbulb from '@lucide/svelte/icons/lightbulb';
  import X from '@lucide/svelte/icons/x';
  import { app } from '../state.svelte';
  import IconButton from './IconButton.svelte';
</script>

{#if app.notice}
  {const failed = $derived(app.notice.kind === 'error')}
  <!-- As a popover it is drawn over any dialog. -->
  <div
    class={['toast', 'notice', { failed }]}
    role={failed ? 'alert' : 'status'}
    popover="manual"
    {@attach (notice) => notice.showPopover()}
  >
    {#if failed}<CircleAlert size={16} />{:else if app.notice.kind === 'hint'}<Lightbulb
        size={16}
      />{:else}<CircleCheck size={16} />{/if}
    <p>{app.notice.message}</p>
    <IconButton icon={X} label="Dismiss" onclick={() => (app.notice = undefined)} />
  </div>
{/if}

<style>
  .notice {
    color: var(--accent);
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
