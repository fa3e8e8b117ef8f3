<script lang="ts">
  import Dot from '@lucide/svelte/icons/check';
  import Minus from '@lucide/svelte/icons/x';
  import type { Section } from '../../src-main/share/copy';
  import { call } from '../api';
  import { app } from '../state.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { latestOnly } from '../ui/latest';
  import Check from './Check.svelte';

  const { onclose }: { onclose: () => void } = $props();

  let choices = $state.raw<Record<string, boolean>>({});
  let sections = $state.raw<Section[]>([]);

  const inTurn = latestOnly();
  $effect(() => {
    const wanted = choices;
    void inTurn(async () => void (sections = await call('describeCopy', wanted)));
  });

  const chooser = (key: string) => (included: boolean) => (choices = { ...choices, [key]: included });

  async function save(): Promise<void> {
    const saving = app.request('saveCopy', choices);
    onclose();
    const name = await saving;
    if (name) app.announce(`Saved ${name}.`);
  }
</script>

<Dialog title="Save a copy to share" action="Save a copy…" onaction={save} oncancel={onclose}>
  <p class="muted">The copy holds what is ticked. Your own project stays as it is.</p>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so the keyboard must reach it) -->
  <div class="sections" role="region" aria-label="Contents of the copy" tabindex="0">
    {#each sections as { key, name, included, parts } (key)}
      <section>
        <strong>
          {#if key}<Check label={name} checked={included} onchange={chooser(key)} />{:else}{name}{/if}
        </strong>
        <ul>
          {#each parts as part, k (part.key ?? k)}
            <li>
              {#if part.key}
                <Check
                  label={part.name}
                  detail={part.detail}
                  checked={part.included}
                  onchange={chooser(part.key)}
                />
              {:else}
                <div class={['fixed', { out: !part.included }]}>
                  {#if part.included}<Dot size={13} />{:else}<Minus size={13} />{/if}
                  <span>
                    {part.included ? '' : 'Left out: '}{part.name}
                    {#if part.detail}<small class="muted">{part.detail}</small>{/if}
                  </span>
                </div>
              {/if}
            </li>
          {/each}
        </ul>
      </section>
    {:else}
      <p class="muted">Looking through the project…</p>
    {/each}
  </div>
  <p class="muted never">
    Never in a project: folder paths, your user name, a photo’s camera, date and place, and columns set to
    Ignored on import.
  </p>
</Dialog>

<style>
  .sections {
    display: grid;
    gap: 12px;
    align-content: start;
    height: min(400px, 100vh - 300px);
    padding: 10px 12px;
    overflow-y: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  strong {
    font-weight: 600;
  }

  li {
    margin: 5px 0 0 21px;
  }

  .fixed {
    display: flex;
    gap: 8px;
    overflow-wrap: anywhere;
  }

  .fixed :global(svg) {
    margin-top: 3px;
    color: var(--muted);
  }

  .out,
  .out :global(svg) {
    color: var(--caution);
  }

  small {
    display: block;
  }

  small,
  .never {
    font-size: 12px;
  }
</style>
