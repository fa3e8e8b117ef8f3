<script lang="ts">
  import Bandage from '@lucide/svelte/icons/bandage';
  import Box from '@lucide/svelte/icons/box';
  import Film from '@lucide/svelte/icons/film';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Image from '@lucide/svelte/icons/image';
  import Plus from '@lucide/svelte/icons/plus';
  import Save from '@lucide/svelte/icons/save';
  import SquareDashed from '@lucide/svelte/icons/square-dashed';
  import Star from '@lucide/svelte/icons/star';
  import Table from '@lucide/svelte/icons/table';
  import { app } from '../state.svelte';
  import StudyList from '../studies/StudyList.svelte';
  import { formatShare } from '../ui/format';
  import IconButton from '../ui/IconButton.svelte';
  import RunDot from '../ui/RunDot.svelte';
  import Row from './Row.svelte';

  const ICONS = { picture: Image, table: Table, ratings: Star, tensor: Box };

  async function showRun(item: string, run: string): Promise<void> {
    await app.request('showRun', { item, run, shown: true });
    await app.request('select', { item, tab: 'compare' });
  }

  async function removed(name: string, removal: Promise<unknown>): Promise<void> {
    await removal;
    if (app.notice?.kind !== 'error') app.announce(`Removed ${name}. Undo brings it back.`);
  }
</script>

<nav aria-label="Project">
  <header>
    <strong class="clip spacer" title={app.project.name}>{app.project.name.replace(/\.lacuna$/, '')}</strong>
    <IconButton icon={Plus} label="Import data" onclick={() => app.command('import')} />
    <IconButton icon={FolderOpen} label="Open project" onclick={() => app.command('open')} />
    <IconButton icon={Save} label="Save project" onclick={() => app.command('save')} />
  </header>
  <ul>
    {#each app.project.items as { id: item, name, kind, look, present, masks, activeMask, runs } (item)}
      {const Icon = $derived(look.isVideo ? Film : ICONS[look.paint === 'heat' ? kind : 'picture'])}
      {const open = $derived(item === app.item?.id && app.tab !== 'studies')}
      <li>
        <Row
          {name}
          onselect={() => app.request('select', { item, tab: app.tab === 'studies' ? 'data' : undefined })}
          onremove={() => removed(name, app.request('removeItem', { item }))}
        >
          <Icon size={15} />
        </Row>
        {#each masks as mask (mask.id)}
          <Row
            nested
            name={mask.name}
            detail={mask.count > 0 ? formatShare(mask.count, present) : 'empty'}
            current={open && mask.id === activeMask}
            onselect={() => app.request('select', { item, mask: mask.id, tab: 'data' })}
            onremove={() => removed(mask.name, app.request('removeMask', { item, mask: mask.id }))}
          >
            {#if mask.role === 'test'}<SquareDashed
                size={13}
                color="var(--mask)"
                aria-label="Test mask"
              />{:else}<Bandage size={13} color="var(--repair)" aria-label="Repair mask" />{/if}
          </Row>
        {/each}
        {#each runs as run (run.id)}
          <Row
            nested
            name={run.name}
            detail={run.state === 'done' ? undefined : run.state}
            onselect={() => showRun(item, run.id)}
            onremove={() => removed(run.name, app.request('removeRun', { item, run: run.id }))}
          >
            <RunDot {run} />
          </Row>
        {/each}
      </li>
    {:else}
      {#if !app.project.sharing.hasStudies}<li class="muted empty">
          Datasets, masks and runs will be listed here.
        </li>{/if}
    {/each}
    <StudyList />
  </ul>
</nav>

<style>
  nav {
    display: flex;
    flex-direction: column;
    border-right: 1px solid var(--line);
    background: var(--panel);
  }

  header {
    display: flex;
    flex: none;
    align-items: center;
    height: 42px;
    padding: 0 6px 0 14px;
    border-bottom: 1px solid var(--line);
  }

  strong {
    font-weight: 600;
  }

  ul {
    padding: 6px;
    overflow-y: auto;
  }

  li + li {
    margin-top: 8px;
  }

  .empty {
    padding: 6px 8px;
  }
</style>
