<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    options: [value: Value, name: string, meaning: string][];
    value: Value | undefined;
    onchange: (value: Value) => unknown;
  }

  const { label, options, value, onchange }: Props = $props();
  const group = $props.id();
</script>

<div class="labelled" role="radiogroup" aria-labelledby={group}>
  <span id={group}>{label}</span>
  {#each options as [option, name, meaning] (option)}
    <label>
      <input type="radio" name={group} checked={option === value} onchange={() => onchange(option)} />
      <span>{name}<small class="muted">{meaning}</small></span>
    </label>
  {/each}
</div>

<style>
  label {
    display: flex;
    gap: 8px;
    align-items: start;
    padding: 2px 0;
  }

  input {
    margin-top: 3px;
  }

  small {
    display: block;
    font-size: 12px;
  }
</style>
