<script lang="ts">
  import type { ItemView, MaskView } from '../../src-main/api/views';

  const { item, mask }: { item: ItemView; mask: MaskView } = $props();
</script>

<p>{item.name} {mask.name}</p>
