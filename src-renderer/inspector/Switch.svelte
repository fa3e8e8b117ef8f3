<script lang="ts">
  let { label, help, checked = $bindable() }: { label: string; help: string; checked: boolean } = $props();
  const id = $props.id();
</script>

<div>
  <label for={id}>{label}</label>
  <input type="checkbox" {id} aria-describedby="{id}-help" bind:checked />
  <p id="{id}-help" class="muted">{help}</p>
</div>

<style>
  div {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: 3px 8px;
    align-items: center;
  }

  p {
    grid-column: 1 / -1;
    font-size: 11.5px;
    line-height: 1.35;
  }
</style>
