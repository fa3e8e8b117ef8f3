import type { Reader, Writer } from '../format';
import { resultPixels } from './picture';

export const PICTURE_READERS: Reader[] = [
  {
    name: 'PNG',
    extensions: ['png'],
    signature: '\x89PNG',
    read: async (bytes) => (await import('./png')).readPng(bytes),
  },
  {
    name: 'JPEG',
    extensions: ['jpg', 'jpeg'],
    signature: '\xff\xd8\xff',
    read: async (bytes) => (await import('./jpeg')).readJpeg(bytes),
  },
];

export const PICTURE_WRITERS: Writer[] = [
  {
    name: 'PNG picture',
    extensions: ['png'],
    accepts: ({ dataset, pairs }) => dataset.source.type === 'picture' && !pairs,
    encode: async (content) => (await import('./png')).encodePng(resultPixels(content)),
  },
];
