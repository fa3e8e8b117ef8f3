import type { RunSettings } from '../../solvers/run';

/** What has been chosen and typed in the inspector. Blank text stands for the default. */
class Form {
  method = $state('auto');
  /** By "method.parameter", so that each method's values are kept while another is looked at. */
  typed = $state<Record<string, string | undefined>>({});
  scale = $state<string>();
  seed = $state('');
  timeLimit = $state('');
  trust = $state(true);
  freeValues = $state(false);
  /** How often a run's settings have been loaded since the last run was started. */
  copies = $state(0);

  load({ method, params, scale, seed, timeLimit, trust, freeValues, until }: RunSettings): void {
    const others = Object.entries(this.typed).filter(([key]) => !key.startsWith(`${method}.`));
    const given: RunSettings['params'] = { ...params, ...until };
    const own = Object.entries(given).map(([name, value]) => [`${method}.${name}`, String(value ?? '')]);
    this.typed = Object.fromEntries([...others, ...own]) as Form['typed'];
    this.method = method;
    this.scale = scale;
    this.seed = seed === 0 ? '' : String(seed);
    this.timeLimit = String(timeLimit ?? '');
    this.trust = trust ?? this.trust;
    this.freeValues = freeValues ?? false;
    this.copies++;
  }

  /** The settings that hold for any method. Throws a sentence for the user if one is mistyped. */
  common(): Omit<RunSettings, 'method' | 'params'> {
    if (!/^\d{0,9}$/.test(this.seed.trim()))
      throw new Error('The seed must be a whole number of up to nine digits.');
    const timeLimit = this.timeLimit.trim() === '' ? undefined : Number(this.timeLimit);
    if (timeLimit !== undefined && !(timeLimit > 0 && timeLimit < Infinity))
      throw new Error('The time limit must be a number of seconds above 0.');
    return {
      scale: this.scale === 'none' ? 'none' : 'auto',
      seed: Number(this.seed),
      timeLimit,
      trust: this.trust,
      freeValues: this.freeValues || undefined,
    };
  }

  paramsOf(method: string, names: string[]): RunSettings['params'] {
    const given = names.map((name) => [name, this.typed[`${method}.${name}`]?.trim() ?? '']);
    return Object.fromEntries(given.filter(([, text]) => text !== '')) as RunSettings['params'];
  }
}

export const form = new Form();
