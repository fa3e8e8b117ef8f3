<script lang="ts">
  import {
    Chart,
    type ChartData,
    type ChartOptions,
    LinearScale,
    LineController,
    LineElement,
    LogarithmicScale,
    PointElement,
    Tooltip,
  } from 'chart.js';
  import { onMount } from 'svelte';
  import type { Point } from '../../solvers/problem/masks';

  interface Props {
    label: string;
    data: ChartData<'line', Point[]>;
    options: ChartOptions<'line'>;
  }

  const { label, data, options }: Props = $props();

  Chart.register(LinearScale, LineController, LineElement, LogarithmicScale, PointElement, Tooltip);
  Chart.defaults.font = { family: 'Inter, system-ui, sans-serif', size: 11 };

  let canvas: HTMLCanvasElement;
  let chart = $state.raw<Chart<'line'>>();
  const points = $derived(data.datasets.reduce((count, line) => count + line.data.length, 0));

  onMount(() => {
    chart = new Chart(canvas, { type: 'line', data: { datasets: [] } });
    return () => chart?.destroy();
  });

  $effect(() => {
    if (!chart) return;
    chart.data = data;
    chart.options = options;
    chart.update();
  });
</script>

<div>
  <canvas bind:this={canvas} class={{ empty: points === 0 }} aria-label="{label}: {points} points"></canvas>
  {#if points === 0}<p class="muted">Nothing to plot yet</p>{/if}
</div>

<style>
  div {
    position: relative;
    flex: 1;
    min-height: 0;
  }

  .empty {
    visibility: hidden;
  }

  p {
    position: absolute;
    inset: 0;
    display: grid;
    place-items: center;
  }
</style>
