<script lang="ts">
  const { figures }: { figures: [label: string, value: string, hint?: string][] } = $props();
</script>

<dl>
  {#each figures as [label, value, hint] (label)}
    <div title={hint}>
      <dt class="muted clip">{label}</dt>
      <dd>{value}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(100px, 1fr));
    gap: 6px;
  }

  div {
    padding: 6px 10px;
    border-radius: var(--radius);
    background: var(--panel);
  }

  dt {
    font-size: 11px;
  }

  dd {
    font-size: 15px;
    font-weight: 600;
    font-variant-numeric: tabular-nums;
    user-select: text;
  }
</style>
