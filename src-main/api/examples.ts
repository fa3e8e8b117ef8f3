/** Datasets that open in one click, each ready to complete. assets/examples/README.md has their credits. */
import { flip, type MaskEdit, type MaskRole } from '../../solvers/problem/masks';
import { Random } from '../../solvers/random';
import { builtFile } from '../built-file';
import type { Input } from '../formats/read';
import { withJob } from '../jobs/job';
import { find } from '../workspace/lists';
import type { Session } from './session';

export interface ExampleView {
  id: string;
  label: string;
  hint: string;
}

interface Example extends ExampleView {
  input: () => Input;
  /** Shown under the data. */
  note: string;
  mask?: { name: string; role: MaskRole; edit: MaskEdit };
  /** The value written under the mask, so that the damage is real. */
  damage?: number;
  /** Run at once. */
  method?: string;
}

const shipped = (name: string) => () => builtFile(`../assets/examples/${name}`);

const EXAMPLES: Example[] = [
  {
    id: 'photo',
    label: 'A scratched cat',
    hint: 'Repair a photograph',
    input: shipped('cat.png'),
    note: 'A repair mask covers the scratches: press Complete. Photograph by Stefan van der Walt, CC0.',
    mask: { name: 'Scratches', role: 'repair', edit: { type: 'scratches', size: 3, share: 0.07, seed: 4 } },
    damage: 245,
  },
  {
    id: 'table',
    label: 'Penguins',
    hint: 'A table with gaps',
    input: shipped('penguins.csv'),
    note: 'Press Complete, or first hide some values to test on. Data by Horst, Hill and Gorman, CC0.',
  },
  {
    id: 'ratings',
    label: 'Film ratings',
    hint: 'Synthetic and sparse',
    input: () => ({ name: 'Synthetic ratings', text: syntheticRatings() }),
    note: 'Made-up ratings, a fifth of them hidden to test on. Click a row for its top predictions.',
    mask: { name: 'Hold-out', role: 'test', edit: { type: 'random', share: 0.2, seed: 0 } },
  },
  {
    id: 'tensor',
    label: 'Indian Pines',
    hint: 'A hyperspectral tensor',
    input: shipped('indian-pines.npy'),
    note: 'Click for a spectrum. Cropped from data by Baumgardner, Biehl and Landgrebe, CC BY 3.0.',
    mask: { name: 'Hold-out', role: 'test', edit: { type: 'values', share: 0.2, seed: 0 } },
  },
  {
    id: 'flag',
    label: 'The lost emblem',
    hint: 'Converged, and wrong',
    input: shipped('flag.png'),
    note: 'The solver converges and fits every known pixel, yet the emblem is lost. It lay wholly inside the hole, where no check on the known pixels can see.',
    mask: {
      name: 'Hole',
      role: 'test',
      edit: { type: 'rectangle', from: { x: 96, y: 56 }, to: { x: 143, y: 103 }, erase: false },
    },
    method: 'halrtc',
  },
  {
    id: 'launch',
    label: 'A launch',
    hint: 'Mask it yourself',
    input: shipped('rocket.jpg'),
    note: 'Paint over part of the picture, then press Complete. Photograph by SpaceX, public domain.',
  },
];

export const EXAMPLE_VIEWS: ExampleView[] = EXAMPLES.map(({ id, label, hint }) => ({ id, label, hint }));

export async function openExample({ workspace, runs, send }: Session, id: string): Promise<void> {
  const { input, note, mask, damage, method } = find(EXAMPLES, id);
  const read = await withJob((job) => job.call('readDataset', input()));
  const item = await workspace.add({ ...read, notes: [note] }, undefined, async (made) => {
    if (!mask) return;
    const [first] = made.masks;
    Object.assign(first, { name: mask.name, role: mask.role });
    flip(first.hidden, await workspace.viewer.call('flipsFor', read.data, first.hidden, mask.edit));
    await workspace.masks.recount(first);
    if (damage !== undefined)
      first.hidden.forEach((isHidden, place) => isHidden && (read.data.values[place] = damage));
  });
  if (!method) return;
  const settings = { method, params: {}, scale: 'auto', seed: 0, trust: true } as const;
  send({ type: 'hint', message: note });
  await workspace.edit(async () =>
    runs.maker.start(item, await runs.maker.conditionsOf(item, item.masks[0]), settings),
  );
}

/** Stars from a few tastes plus noise. Some viewers rate far more than others, and some films are far better known. */
function syntheticRatings(): string {
  const [viewers, films, tastes] = [1500, 600, 4];
  const random = new Random(0, 'sample');
  const traits = (count: number): number[][] =>
    Array.from({ length: count }, () => Array.from({ length: tastes + 1 }, () => random.normal()));
  const ofFilms = traits(films);
  const lines = traits(viewers).flatMap(([generosity, ...likes], viewer) => {
    // The first viewer rates every film, so that the films are listed in order.
    const keenness = viewer === 0 ? Infinity : 0.1 + 0.9 * (1 - viewer / viewers) ** 3;
    return ofFilms.flatMap(([quality, ...has], film) => {
      if (random.uniform() > (keenness * 4) / Math.sqrt(film + 20)) return [];
      const match = likes.reduce((sum, liking, k) => sum + liking * has[k], 0);
      const stars = Math.round(3.4 + 0.35 * (generosity + quality + match) + 0.4 * random.normal());
      return `Viewer ${viewer + 1},Film ${film + 1},${Math.max(1, Math.min(5, stars))}`;
    });
  });
  return ['viewer,film,rating', ...lines].join('\n');
}
