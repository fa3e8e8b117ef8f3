<script lang="ts">
  import { colourProperty } from '../ui/format';
  import { type Named, repeatsColour } from './chart-config';

  const { run }: { run: Named } = $props();
</script>

<i class={{ dashed: repeatsColour(run) }} style:color="var({colourProperty(run)})"></i>

<style>
  i {
    flex: none;
    width: 11px;
    height: 3px;
    border-radius: 1px;
    background: currentcolor;
  }

  .dashed {
    background: linear-gradient(to right, currentcolor 4px, transparent 0 7px, currentcolor 0);
  }
</style>
