<script lang="ts">
  import type { Variant } from '../../solvers/trust/variants';
  import NumberField from '../share/NumberField.svelte';
  import Choice from '../ui/Choice.svelte';

  interface Props {
    /** Absent for the run's own values. */
    variant?: Variant;
    canBlank: boolean;
    onchange: (variant: Variant | undefined) => unknown;
  }

  const { variant, canBlank, onchange }: Props = $props();

  const names = $derived({
    best: 'The run’s best values',
    ...(canBlank && { blank: 'The same, with unreliable cells left blank' }),
    lower: 'The lower ends of the intervals',
    upper: 'The upper ends of the intervals',
    draw: 'A plausible draw, for multiple imputation',
  });
  let level = 0.9;
  let seed = 1;

  function choose(type: Variant['type'] | 'best'): void {
    if (type === 'best') onchange(undefined);
    else onchange(type === 'blank' ? { type } : type === 'draw' ? { type, seed } : { type, level });
  }
</script>

<div>
  <Choice label="In the gaps" options={names} value={variant?.type ?? 'best'} onchange={choose} />
  {#if variant?.type === 'draw'}
    <NumberField
      label="Draw number"
      value={variant.seed}
      min={0}
      max={1e6}
      whole
      onchange={(chosen) => onchange({ type: 'draw', seed: (seed = chosen) })}
    />
  {:else if variant && variant.type !== 'blank'}
    {const { type } = $derived(variant)}
    <NumberField
      label="Level, %"
      value={Number((100 * variant.level).toFixed(6))}
      min={50}
      max={99.9}
      onchange={(percent) => onchange({ type, level: (level = Number((percent / 100).toFixed(8))) })}
    />
  {/if}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    grid-auto-columns: 92px;
    grid-auto-flow: column;
    gap: 8px;
  }
</style>
