<script lang="ts">
  import ImageDown from '@lucide/svelte/icons/image-down';
  import type { ChartData, ChartOptions } from 'chart.js';
  import type { Point } from '../../solvers/problem/masks';
  import IconButton from '../ui/IconButton.svelte';
  import { type Plot, plotOf } from './chart-figure';
  import ChartDialog from './ChartDialog.svelte';

  interface Props {
    /** Of the vertical axis. */
    label: string;
    xLabel: string;
    data: ChartData<'line', Point[]>;
    options: ChartOptions<'line'>;
  }

  const { label, xLabel, data, options }: Props = $props();
  let plot = $state.raw<Plot>();
</script>

<IconButton
  icon={ImageDown}
  label="Export chart"
  disabled={data.datasets.every((line) => line.data.length === 0)}
  onclick={() => (plot = plotOf(data, options, { x: xLabel, y: label }))}
/>
{#if plot}<ChartDialog {plot} onclose={() => (plot = undefined)} />{/if}
