// Where a map comes from: a sample, or files.

import type { Object3D } from 'three';
import type { Place, World } from 'wayfold';
import type { ImportOptions } from 'wayfold/bake';

type Control = Pick<ImportOptions, 'signal' | 'onProgress' | 'labels'>;
export type FileSettings = Omit<ImportOptions, keyof Control | 'files'>;

export interface Made {
  world: World;
  notes?: string[];
  format?: string;
  /** What stands on and round the map, in the map's own axes. */
  scenery?: Object3D;
}

/** How a blocked cell of a grid is drawn. */
export interface WallLook {
  height: number;
  color: number;
}

export interface Source {
  name: string;
  /** Which settings `make` takes. */
  takes?: 'bake' | 'all';
  make(settings: FileSettings, control: Control): Promise<Made>;
  /** The route to begin with. */
  ends?: [Place, Place];
  /** The nodes between which a fleet carries loads, in place of the map's own locations. */
  stations?: string[];
  wallAt?: (column: number, row: number) => WallLook | undefined;
  areaNames?: Record<number, string>;
}
