<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { StudyParameter } from '../../solvers/studies/parameters';

  interface Props {
    parameter: Extract<StudyParameter, { type: 'several' }>;
    /** Separated by commas. */
    value?: string;
  }

  let { parameter, value = $bindable() }: Props = $props();
  const chosen = $derived((value ?? parameter.default).toLowerCase().split(/\s*[,;]\s*/));

  /** A long list shows only what is chosen, and offers the rest in a menu. */
  const isLong = $derived(parameter.options.length > 10);

  function toggle(option: string): void {
    value = (chosen.includes(option) ? chosen.filter((other) => other !== option) : [...chosen, option]).join(
      ', ',
    );
  }
</script>

<fieldset>
  <legend>{parameter.label}</legend>
  <div>
    {#each isLong ? chosen : parameter.options as option (option)}
      {const on = $derived(chosen.includes(option))}
      <button
        type="button"
        aria-pressed={on}
        aria-disabled={on && chosen.length === 1}
        onclick={() => (!on || chosen.length > 1) && toggle(option)}
      >
        {option}{#if isLong}<X size={12} />{/if}
      </button>
    {/each}
    {#if isLong}
      <select aria-label="Add to {parameter.label}" bind:value={() => '', (option) => toggle(option)}>
        <option value="" disabled>Add…</option>
        {#each parameter.options.filter((option) => !chosen.includes(option)) as option (option)}<option>
            {option}
          </option>{/each}
      </select>
    {/if}
  </div>
  <p class="muted">{parameter.help}</p>
</fieldset>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
  }

  select {
    width: 64px;
  }

  button,
  select {
    gap: 3px;
    height: 24px;
    padding: 0 7px;
    border: 1px solid var(--line);
    background: var(--surface);
    color: var(--muted);
    font-size: 12px;
  }

  button:hover {
    color: var(--text);
  }

  button[aria-pressed='true'] {
    border-color: var(--accent);
    background: var(--accent-soft);
    color: var(--text);
  }
</style>
