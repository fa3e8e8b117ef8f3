<script lang="ts">
  const { label, text, wrap = false }: { label: string; text: string; wrap?: boolean } = $props();
</script>

<textarea class={{ wrap }} aria-label={label} readonly value={text}></textarea>

<style>
  textarea {
    flex: 1;
    padding: 10px 12px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--panel);
    font:
      12px/1.5 ui-monospace,
      monospace;
    white-space: pre;
    resize: none;
  }

  .wrap {
    flex: none;
    width: 100%;
    max-height: 180px;
    white-space: pre-wrap;
    field-sizing: content;
  }
</style>
