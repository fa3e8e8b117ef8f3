<script lang="ts">
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import Row from '../sidebar/Row.svelte';
  import { app } from '../state.svelte';
  import { selection } from './selection.svelte';

  function open(id: string): void {
    selection.show({ type: 'saved', id });
    void app.request('select', { tab: 'studies' });
  }
</script>

{#if app.project.studies.length > 0}
  <li>
    {#each app.project.studies as { id, name, state, done, total } (id)}
      <Row
        {name}
        detail={state === 'running'
          ? `${Math.floor((100 * done) / total)}%`
          : state === 'done'
            ? undefined
            : state}
        current={app.tab === 'studies' && selection.saved?.id === id}
        onselect={() => open(id)}
        onremove={() => app.request('removeStudy', { id })}
      >
        <FlaskConical size={15} />
      </Row>
    {/each}
  </li>
{/if}

<style>
  li:not(:first-child) {
    margin-top: 8px;
  }
</style>
