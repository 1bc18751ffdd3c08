// The `wayfold/bake` entry: baking levels, reading other programs' files, and building indexes.

import { WayfoldError } from '../error.js';
import type { FileSettings, SceneSettings } from '../generated/bake.js';
import { download, nameIn } from '../host.js';
import { bytesOf, isZUp, packTriangles, refuseUnknown, whole } from '../input.js';
import type { Bytes, Triangles } from '../input.js';
import type { Up, WorldContents } from '../types.js';
import { encode } from '../wire.js';
import type { World } from '../worlds/world.js';
import type { Job } from './job.js';
import { run, type Control } from './run.js';

export type { Rule } from '../generated/bake.js';
export type { Progress } from './job.js';

/** All that an agent can stand on or bump into. */
export interface Level extends Triangles {
  /** For each triangle, 1 if it is never floor. */
  obstacle_only?: ArrayLike<number>;
}

export interface IndexOptions {
  /** The most bytes that the index may take. The default is 256 MB. */
  memory_budget?: number;
}

interface Indexing {
  /**
   * Whether to build an index, which makes searches several times faster. Left out, `bake` builds one
   * that suits the map and takes seconds at most, and `importFile` builds none.
   */
  index?: boolean | IndexOptions;
}

interface Wording {
  /**
   * For a page with a form: what errors and notes should call each option, by its key, such as
   * `{ cell: 'Voxel size' }`. One that has no label is called by its key.
   */
  labels?: Record<string, string>;
}

export type BakeOptions = SceneSettings & Indexing & Wording & Control & { up?: Up };

/** A `File`; a URL, or in Node a path; or a name and a content. */
export type NamedFile = File | URL | string | { name: string; bytes: Bytes };

export type ImportOptions = FileSettings &
  Indexing &
  Wording &
  Control & {
    /** The files that this one names: glTF buffers, a ROS map's image, or DIMACS coordinates. */
    files?: Iterable<NamedFile>;
  };

export interface Baked {
  world: World;
  /** What was assumed or looks wrong, in sentences for people. */
  notes: string[];
}

export interface Imported extends Baked {
  /** The name of the format that the file turned out to have. */
  format: string;
}

/**
 * Bakes a level into a navmesh, or a grid.
 *
 * @example
 * const positions = [0, 0, 0, 0, 0, 9, 9, 0, 0];
 * const { world, notes } = await bake({ positions }, { radius: 0.4, onProgress: console.log });
 */
export async function bake(level: Level, options: BakeOptions = {}): Promise<Baked> {
  const { up, ...rest } = options;
  const obstacles = whole(Uint8Array, 'obstacle_only', level.obstacle_only);
  const { world, notes } = await make(
    { level: [...packTriangles(level), obstacles, isZUp(up)] },
    rest,
  );
  return { world, notes };
}

/**
 * Reads any file that the command line does. A scene is baked on the way.
 *
 * @example
 * const { world } = await importFile('level.glb', { scene: { radius: 0.4 } });
 */
export async function importFile(file: NamedFile, options: ImportOptions = {}): Promise<Imported> {
  const { files = [], ...rest } = options;
  return make({ files: await Promise.all([file, ...files].map(read)) }, rest);
}

async function read(file: NamedFile): Promise<{ name: string; bytes: Uint8Array }> {
  if (typeof file === 'string' || file instanceof URL) {
    return { name: nameIn(String(file)), bytes: await download(file) };
  }
  return { name: file.name, bytes: await bytesOf(file instanceof Blob ? file : file.bytes) };
}

/**
 * A new world, with this one's obstacles and links, and an index. It has none of its agents.
 *
 * @example
 * const faster = await withIndex(world, { memory_budget: 20e6 });
 */
export async function withIndex(
  world: World,
  options: IndexOptions & Control = {},
): Promise<World> {
  const { onProgress, signal, wasm, ...index } = options;
  const unedited = world.snapshot();
  unedited.reset();
  const files = [{ name: 'map.wayfold', bytes: unedited.save() }];
  unedited.dispose();
  const contents = world.contents();
  const indexed = (await make({ files }, { onProgress, signal, wasm, index })).world;
  if (indexed.digest() !== contents.digest) furnish(indexed, contents);
  return indexed;
}

/** Gives a world just these obstacles and links, whatever its map stores. */
function furnish(world: World, { obstacles, links }: WorldContents): void {
  const stored = world.contents();
  for (const { id } of stored.obstacles) world.removeObstacle(id);
  for (const { id } of stored.links) world.removeLink(id);
  for (const obstacle of obstacles) world.putObstacle(obstacle);
  for (const link of links) world.putLink(link);
}

async function make(
  source: Job['source'],
  options: Indexing & Wording & Control & { grid?: boolean },
): Promise<Imported> {
  const { onProgress, signal, wasm, index, labels = {}, ...settings } = options;
  const { memory_budget, ...others } = typeof index === 'object' ? index : {};
  refuseUnknown(others);
  if (memory_budget !== undefined && !(memory_budget >= 0)) {
    throw new WayfoldError(
      'invalid_argument',
      `memory_budget is ${memory_budget}, but must be 0 or more`,
    );
  }
  const isBake = 'level' in source;
  const job: Job = {
    source,
    settings: encode(settings, 'invalid_argument'),
    labels: encode(labels, 'invalid_argument'),
    index: index ? { memory_budget } : isBake && index === undefined ? 'suitable' : undefined,
    wasm,
  };
  const { world, format, notes } = await run(job, isBake && !settings.grid, { onProgress, signal });
  return { world, format, notes };
}
