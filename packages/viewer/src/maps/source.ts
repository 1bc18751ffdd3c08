// Where a map comes from: a sample, or files.

import type { Object3D } from 'three';
import type { Place, Point, World } from 'wayfold';
import type { ImportOptions } from 'wayfold/bake';
import type { Bridge } from './bridge.js';

type Control = Pick<ImportOptions, 'signal' | 'onProgress' | 'labels'>;
export type FileSettings = Omit<ImportOptions, keyof Control | 'files'>;

export interface Made {
  world: World;
  notes?: string[];
  format?: string;
  /** The keys of the settings that apply to it. */
  choices?: string[];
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
  isFile?: boolean;
  /** The names of the files that came with it, and are no part of it. */
  strays?: string[];
  /** Whether a file of it has been found to have changed on disk. */
  isStale?: boolean;
  make(settings: FileSettings, control: Control): Promise<Made>;
  /** The route to begin with. */
  ends?: [Place, Place];
  exits?: Point[];
  /** Those that its world has, as pieces. */
  bridges?: Bridge[];
  /** The nodes between which a fleet carries loads, in place of the map's own locations. */
  stations?: string[];
  wallAt?: (column: number, row: number) => WallLook | undefined;
}

/** A source, and how to read it. */
export interface Recipe {
  source: Source;
  settings: FileSettings;
}
