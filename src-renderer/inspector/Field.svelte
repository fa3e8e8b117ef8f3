<script lang="ts">
  import type { Parameter } from '../../solvers/methods/parameters';

  interface Props {
    parameter: Parameter;
    /** As typed. Blank stands for the default. */
    value?: string;
    /** What a default of null is called. */
    blank?: string;
  }

  let { parameter, value = $bindable(), blank = 'auto' }: Props = $props();
  const id = $props.id();
</script>

<div>
  <label for={id}>{parameter.label}{parameter.unit ? ` (${parameter.unit})` : ''}</label>
  {#if parameter.type === 'choice'}
    <select
      {id}
      aria-describedby="{id}-help"
      bind:value={() => value ?? parameter.default, (chosen) => (value = chosen)}
    >
      {#each parameter.options as option (option)}<option>{option}</option>{/each}
    </select>
  {:else}
    <input
      type="text"
      {id}
      aria-describedby="{id}-help"
      placeholder={String(parameter.default ?? blank)}
      bind:value
    />
  {/if}
  <p id="{id}-help" class="muted">{parameter.help}</p>
</div>

<style>
  div {
    display: grid;
    grid-template-columns: 1fr 96px;
    gap: 3px 8px;
    align-items: center;
  }

  p {
    grid-column: 1 / -1;
    font-size: 11.5px;
    line-height: 1.35;
  }
</style>
