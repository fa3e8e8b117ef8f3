<script lang="ts">
  /** The first is the answer, and the rest say why. */
  const { notes }: { notes: string[] } = $props();
</script>

<div>
  <p>{notes[0]}</p>
  <ul class="muted">
    {#each notes.slice(1) as note, k (k)}<li>{note}</li>{/each}
  </ul>
</div>

<style>
  div {
    overflow-wrap: anywhere;
    user-select: text;
  }

  p {
    font-size: 14px;
    font-weight: 600;
  }

  li {
    margin-top: 2px;
  }
</style>
