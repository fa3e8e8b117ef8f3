<script lang="ts">
  interface Props {
    label: string;
    detail?: string;
    checked: boolean;
    disabled?: boolean;
    onchange: (checked: boolean) => unknown;
  }

  const { label, detail, checked, disabled, onchange }: Props = $props();
</script>

<label>
  <input type="checkbox" {checked} {disabled} onchange={(event) => onchange(event.currentTarget.checked)} />
  <span>
    {label}{#if detail}<small class="muted">{detail}</small>{/if}
  </span>
</label>

<style>
  label {
    display: flex;
    gap: 8px;
    align-items: start;
    overflow-wrap: anywhere;
  }

  input {
    flex: none;
    margin-top: 3px;
  }

  small {
    display: block;
    font-size: 12px;
  }
</style>
