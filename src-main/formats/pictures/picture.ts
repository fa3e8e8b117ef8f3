import { peakOf } from '../../../solvers/problem/data';
import { sharedArray } from '../../../solvers/shared-array';
import type { Contents } from '../dataset';
import { allValues, type Export } from '../format';

export type Samples = Uint8Array | Uint16Array;

/** Interleaved pixels: grey or RGB, then alpha if the count of channels is even. */
export interface Pixels {
  width: number;
  height: number;
  channels: number;
  samples: Samples;
}

function samplesLike(model: Samples, length: number): Samples {
  return sharedArray<Samples>(model instanceof Uint16Array ? Uint16Array : Uint8Array, length);
}

/** Channels `first` up to `first + count` of every pixel. */
export function pickChannels({ channels, samples }: Pixels, first: number, count: number): Samples {
  const picked = samplesLike(samples, (samples.length / channels) * count);
  for (let from = first, to = 0; to < picked.length; from += channels) {
    for (let k = 0; k < count; k++) picked[to++] = samples[from + k];
  }
  return picked;
}

export function withAlpha(pixels: Pixels, alpha: Samples): Pixels {
  const { channels, samples } = pixels;
  const joined = samplesLike(samples, samples.length + alpha.length);
  for (let pixel = 0, from = 0, to = 0; pixel < alpha.length; pixel++) {
    for (let k = 0; k < channels; k++) joined[to++] = samples[from++];
    joined[to++] = alpha[pixel];
  }
  return { ...pixels, channels: channels + 1, samples: joined };
}

export function pictureContents(pixels: Pixels): Contents {
  const { width, height, channels } = pixels;
  const colours = channels < 3 ? 1 : 3;
  const shape = colours === 1 ? [height, width] : [height, width, 3];
  const alpha =
    channels > colours ? { shape: [height, width], values: pickChannels(pixels, colours, 1) } : undefined;
  return {
    data: { layout: 'dense', kind: 'picture', shape, values: pickChannels(pixels, 0, colours) },
    source: { type: 'picture', alpha },
    notes: [],
  };
}

export function resultPixels(content: Export): Pixels {
  const { data, source } = content.dataset;
  const [height, width, channels = 1] = data.shape;
  const peak = peakOf(data);
  const values = allValues(content);
  const samples = peak > 255 ? new Uint16Array(values.length) : new Uint8Array(values.length);
  for (let place = 0; place < values.length; place++) {
    samples[place] = Math.max(0, Math.min(peak, Math.round(values[place])));
  }
  const pixels = { width, height, channels, samples };
  return source.type === 'picture' && source.alpha ? withAlpha(pixels, source.alpha.values) : pixels;
}
