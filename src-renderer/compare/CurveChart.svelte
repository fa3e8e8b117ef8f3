<script lang="ts">
  import {
    Chart,
    LinearScale,
    LineController,
    LineElement,
    LogarithmicScale,
    PointElement,
    Tooltip,
  } from 'chart.js';
  import { onMount } from 'svelte';
  import type { Measure } from '../../solvers/history';
  import { type Axis, chartData, chartOptions, type Curve } from './chart-config';

  interface Props {
    label: string;
    curves: Curve[];
    measure: Measure;
    axis: Axis;
  }

  const { label, curves, measure, axis }: Props = $props();

  Chart.register(LinearScale, LineController, LineElement, LogarithmicScale, PointElement, Tooltip);
  Chart.defaults.font = { family: 'Inter, system-ui, sans-serif', size: 11 };

  let canvas: HTMLCanvasElement;
  let chart = $state.raw<Chart<'line'>>();
  const data = $derived(chartData(curves, measure, axis));
  const points = $derived(data.datasets.reduce((count, line) => count + line.data.length, 0));

  onMount(() => {
    chart = new Chart(canvas, { type: 'line', data: { datasets: [] } });
    return () => chart?.destroy();
  });

  $effect(() => {
    if (!chart) return;
    chart.data = data;
    chart.options = chartOptions(data, measure, axis);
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
