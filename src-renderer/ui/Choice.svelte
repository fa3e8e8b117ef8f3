<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    /** Each value's name. */
    options: Partial<Record<Value, string>> | [Value, string][];
    value: Value | undefined;
    onchange: (value: Value) => unknown;
  }

  const { label, options, value, onchange }: Props = $props();
  const id = $props.id();
  const entries = $derived(Array.isArray(options) ? options : (Object.entries(options) as [Value, string][]));
</script>

<div class="labelled">
  <label for={id}>{label}</label>
  <select {id} {value} onchange={(event) => onchange(entries[event.currentTarget.selectedIndex][0])}>
    {#each entries as [option, name] (option)}<option value={option}>{name}</option>{/each}
  </select>
</div>
