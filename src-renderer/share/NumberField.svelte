<script lang="ts">
  interface Props {
    label: string;
    value: number;
    min: number;
    max: number;
    /** Takes whole numbers only. */
    whole?: boolean;
    onchange: (value: number) => unknown;
  }

  const { label, value, min, max, whole, onchange }: Props = $props();
  const id = $props.id();

  /** What is typed counts as soon as it is in range, and is brought into range on leaving. */
  function take(field: HTMLInputElement, settle: boolean): void {
    const typed = Number.isNaN(field.valueAsNumber) ? value : field.valueAsNumber;
    const fitted = Math.max(min, Math.min(max, whole ? Math.round(typed) : typed));
    if (settle) field.value = String(fitted);
    if (settle || fitted === field.valueAsNumber) onchange(fitted);
  }
</script>

<div class="labelled">
  <label for={id}>{label}</label>
  <input
    {id}
    type="number"
    {value}
    {min}
    {max}
    step={whole ? 1 : 'any'}
    oninput={(event) => take(event.currentTarget, false)}
    onchange={(event) => take(event.currentTarget, true)}
  />
</div>
