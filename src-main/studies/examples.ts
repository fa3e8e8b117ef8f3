/** What a study runs on when the user gives it nothing, and the user's own texts. */
import { sharedArray } from '../../solvers/shared-array';
import type { Data } from '../../solvers/problem/data';
import { generate, observed } from '../../solvers/studies/generator';
import { thumbnail } from '../../solvers/studies/pictures';
import type { Example } from '../../solvers/studies/study';
import { builtFile } from '../built-file';
import { type Dataset, FormatError } from '../formats/dataset';
import { decodeFile } from '../formats/files';
import { Reading } from '../formats/preview';
import { readDataset } from '../formats/read';
import { decode } from '../formats/tables/decode';

const MOST_TEXT_BYTES = 50e6;

export async function exampleDatasets(example: Example): Promise<Dataset[]> {
  switch (example) {
    case 'photographs':
      return [await photograph('cat.png', 'Cat'), await photograph('rocket.jpg', 'Launch')];
    case 'photograph':
      return [await photograph('cat.png', 'Cat')];
    case 'matrix': {
      const settings = { rows: 200, cols: 150, rank: 6, condition: 4, noise: 0.5, known: 0.5 };
      return [
        synthetic(
          'Synthetic matrix of rank 6',
          observed(generate({ ...settings, coherence: null, pattern: 'uniform' }, 0)),
        ),
      ];
    }
    case 'ratings': {
      const settings = { rows: 600, cols: 100, rank: 5, condition: 3, noise: 0.9, known: 0.7 };
      const data = observed(generate({ ...settings, coherence: null, pattern: 'uneven' }, 0));
      const values = data.values.map((value) => Math.max(-10, Math.min(10, 1 + 3.5 * value)));
      return [synthetic('Synthetic ratings, −10 to 10', { ...data, values })];
    }
    case 'text':
      return [];
  }
}

export function synthetic(name: string, data: Data, note = 'Made-up values.'): Dataset {
  return { name, data, source: { type: 'array' }, notes: [note] };
}

async function photograph(file: string, name: string): Promise<Dataset> {
  const small = thumbnail((await readDataset(builtFile(`../assets/examples/${file}`))).data, 226);
  const values = sharedArray(Uint8Array, small.values.length);
  values.set(small.values);
  return { name: `${name}, reduced`, data: { ...small, values }, source: { type: 'picture' }, notes: [] };
}

/** In UTF-8, whatever the file's encoding. Without a path, the example. */
export function readText(path = builtFile('../assets/texts/opticks.txt')): Promise<Uint8Array> {
  return decodeFile(path, async (bytes) => {
    if (bytes.length > MOST_TEXT_BYTES) throw new FormatError('is over the limit of 50 MB for a text');
    let text = '';
    for await (const piece of decode([bytes], new Reading(path, {}))) text += piece;
    return new TextEncoder().encode(text);
  });
}
