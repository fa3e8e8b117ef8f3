<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import type { RunView } from '../../src-main/api/runs';
  import { form } from '../inspector/form.svelte';
  import { app } from '../state.svelte';
  import Popover from '../ui/Popover.svelte';

  interface Props {
    item: string;
    run: RunView;
    onopen: (dialog: 'details' | 'rename') => unknown;
  }

  const { item, run, onopen }: Props = $props();

  const id = $props.id();
  const on = $derived({ item, run: run.id });
  const actions = $derived(
    [
      { label: 'Details and notes…', act: () => onopen('details') },
      { label: 'Rename…', act: () => onopen('rename') },
      app.methods.some((method) => method.id === run.settings.method) && {
        label: 'Duplicate with changes',
        help: 'Puts its settings in the inspector.',
        act: () => form.load(run.settings),
      },
      run.continuable === true && {
        label: 'Continue',
        help: `Repeats it from its seed, then goes on ${run.outcome?.stop === 'converged' ? 'to a tenth of the residual' : 'past where it ended'}.`,
        act: () => app.request('continueRun', on),
      },
      run.refittable === true && {
        label: 'Refit on all known entries',
        help: 'The same settings, without the test mask.',
        act: () => app.request('refitRun', on),
      },
      { label: 'Delete', act: () => app.request('removeRun', on) },
    ].filter((action) => action !== false),
  );
</script>

<Popover label="Actions for {run.name}" icon={Ellipsis}>
  {#snippet children(close)}
    <div>
      {#each actions as { label, help, act }, index (label)}
        <button
          aria-label={label}
          aria-describedby={help && `${id}-${index}`}
          onclick={() => {
            close();
            void act();
          }}
        >
          {label}
          {#if help}<small id="{id}-{index}" class="muted">{help}</small>{/if}
        </button>
      {/each}
    </div>
  {/snippet}
</Popover>

<style>
  div {
    display: grid;
    margin: -8px;
    line-height: 1.35;
  }

  button {
    display: grid;
    gap: 0;
    padding: 5px 8px;
    text-align: left;
    white-space: normal;
  }

  button:hover {
    background: var(--hover);
  }

  small {
    font-size: 11.5px;
  }
</style>
