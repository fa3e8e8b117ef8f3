<script lang="ts">
  import OctagonX from '@lucide/svelte/icons/octagon-x';
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import TriangleAlert from '@lucide/svelte/icons/triangle-exclamation-point';
  import type { Level } from '../../solvers/trust/verdict';

  interface Props {
    verdict: { level: Level; reasons?: string[] };
    /** The icon alone. */
    compact?: boolean;
  }

  const { verdict, compact = false }: Props = $props();

  const LOOKS = {
    reliable: { word: 'Reliable', Icon: ShieldCheck },
    doubtful: { word: 'Doubtful', Icon: TriangleAlert },
    unreliable: { word: 'Unreliable', Icon: OctagonX },
  };
  const { word, Icon } = $derived(LOOKS[verdict.level]);
</script>

<span
  class={['verdict', verdict.level, { compact }]}
  role="img"
  aria-label={word}
  title={[word, ...(verdict.reasons ?? [])].join('\n')}
>
  <Icon size={compact ? 16 : 13} />{#if !compact}{word}{/if}
</span>

<style>
  .verdict {
    display: inline-flex;
    flex: none;
    gap: 4px;
    align-items: center;
    color: var(--tone);
    font-size: 12px;
    font-weight: 600;
    vertical-align: middle;
    white-space: nowrap;
  }

  .verdict:not(.compact) {
    padding: 1px 7px 1px 5px;
    border-radius: 10px;
    background: color-mix(in srgb, var(--tone) 12%, transparent);
  }

  .reliable {
    --tone: light-dark(#0b6e4f, #4fd1a5);
  }

  .doubtful {
    --tone: var(--caution);
  }

  .unreliable {
    --tone: var(--danger);
  }
</style>
