import { untrack } from 'svelte';
import type { ScoreDefinition } from '../../solvers/problem/scores';
import type { BaselineView } from '../../src-main/api/comparison';
import type { ItemView } from '../../src-main/api/views';
import { call } from '../api';
import { app } from '../state.svelte';
import { latestOnly } from '../ui/latest';
import { type Table, tableOf } from './columns';

/** The table of a dataset's runs, kept up to date. Make it while a component is being set up. */
export class RunRows {
  private definitions = $state.raw<ScoreDefinition[]>([]);
  private baselines = $state.raw<BaselineView[]>([]);

  readonly table: Table;

  constructor(item: () => ItemView) {
    const on = { item: untrack(item).id };
    const enqueue = latestOnly();
    const tests = $derived(
      item()
        .runs.map(({ id, state, test }) => [id, state === 'done', state === 'failed', test])
        .join(),
    );
    this.table = $derived(tableOf(item().runs, this.definitions, this.baselines, app.methods));
    void call('scoreDefinitions', on).then((definitions) => (this.definitions = definitions));
    $effect(() => {
      if (tests) void enqueue(async () => void (this.baselines = await call('baselines', on)));
    });
  }
}
