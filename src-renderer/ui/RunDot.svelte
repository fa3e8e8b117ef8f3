<script lang="ts">
  import type { RunView } from '../../src-main/api/runs';
  import { colourProperty } from './format';

  const { run }: { run: RunView } = $props();
</script>

<span class={{ running: run.state === 'running' }} style:background="var({colourProperty(run)})"></span>

<style>
  span {
    display: inline-block;
    flex: none;
    width: 9px;
    height: 9px;
    border-radius: 50%;
  }

  /* In steps, because a smooth fade would redraw the window all the while the cores are needed. */
  .running {
    animation: blink 1s steps(1) infinite;
  }

  @keyframes blink {
    50% {
      opacity: 0.35;
    }
  }
</style>
