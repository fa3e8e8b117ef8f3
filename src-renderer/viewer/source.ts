import type { LabelledTile } from '../../src-main/api/contract';
import type { Region } from '../../src-main/display/region';

/** Gives nothing while there is nothing to draw. */
export type TileSource = (region: Region) => Promise<LabelledTile | undefined>;
