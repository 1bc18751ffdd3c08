// From a caller's options to a job, and from what that makes to a world.

import { WayfoldError } from '../error.js';
import type { SceneSettings } from '../generated/bake.js';
import { isZUp, packTriangles, refuseUnknown, whole, type Triangles } from '../input.js';
import { level as levelModule } from '../modules/level.js';
import type { Up } from '../types.js';
import { encode } from '../wire.js';
import { World } from '../worlds/world.js';
import type { Job, Product } from './job.js';
import { run, type Control } from './run.js';

/** All that an agent can stand on or bump into. */
export interface Level extends Triangles {
  /** For each triangle, 1 if it is never floor. */
  obstacle_only?: ArrayLike<number>;
  /**
   * For an `editable` bake: the pieces that its triangles are in, each with how many of them it takes
   * in turn. The rest are the piece `scene`.
   */
  pieces?: { id: string; triangles: number }[];
}

export interface IndexOptions {
  /** The most bytes that the index may take. The default is 256 MB. */
  memory_budget?: number;
}

export interface Indexing {
  /**
   * Whether to build an index, which makes searches several times faster. Left out, `bake` builds one
   * that suits the map and takes seconds at most, and `importFile` builds none.
   */
  index?: boolean | IndexOptions;
}

export interface Wording {
  /**
   * For a page with a form: what errors and notes should call each option, by its key, such as
   * `{ cell: 'Voxel size' }`. One that has no label is called by its key.
   */
  labels?: Record<string, string>;
}

export type BakeOptions = SceneSettings & Indexing & Wording & Control & { up?: Up };

export async function bakeLevel(level: Level, { up, ...rest }: BakeOptions): Promise<Product> {
  const obstacles = whole(Uint8Array, 'obstacle_only', level.obstacle_only);
  const pieces = encode(level.pieces ?? [], 'invalid_argument');
  return make({ level: [...packTriangles(level), obstacles, pieces, isZUp(up)] }, rest);
}

export async function make(
  source: Job['source'],
  options: Indexing & Wording & Control & { grid?: boolean },
): Promise<Product> {
  const { onProgress, signal, wasm, index, labels = {}, ...settings } = options;
  const { memory_budget, ...others } = typeof index === 'object' ? index : {};
  refuseUnknown(others);
  if (memory_budget !== undefined && !(memory_budget >= 0)) {
    throw new WayfoldError(
      'invalid_argument',
      `memory_budget is ${memory_budget}, but must be 0 or more`,
    );
  }
  const isImport = 'files' in source;
  const job: Job = {
    source,
    settings: encode(settings, 'invalid_argument'),
    labels: encode(labels, 'invalid_argument'),
    index: index ? { memory_budget } : !isImport && index === undefined ? 'suitable' : undefined,
    wasm,
  };
  return run(job, !isImport && !settings.grid, { onProgress, signal });
}

/** A world that takes pieces lives in the `level` module, and any navmesh can if it `prefersLevel`. */
export async function open({ bytes, takesPieces }: Product, prefersLevel = false): Promise<World> {
  const module =
    takesPieces || prefersLevel ? levelModule : (await import('../modules/engine.js')).engine;
  return new World(await module.load(bytes));
}
