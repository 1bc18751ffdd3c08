// The `wayfold/bake` entry: baking levels, reading other programs' files, and building indexes.

import type { FileSettings } from '../generated/bake.js';
import { download, nameIn } from '../host.js';
import { bytesOf, type Bytes } from '../input.js';
import type { WorldContents } from '../types.js';
import type { World } from '../worlds/world.js';
import { bakeLevel, make, open } from './make.js';
import type { BakeOptions, IndexOptions, Indexing, Level, Wording } from './make.js';
import { hasWorker, type Control } from './run.js';

export { rebake, reindex } from './pieces.js';
export type { BakeOptions, IndexOptions, Level };
export type { Rule } from '../generated/bake.js';
export type { Progress } from './job.js';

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
  /** The keys of the options, and of `scene`, that can change how this file is read, for a form to offer. */
  choices: string[];
}

/**
 * Bakes a level into a navmesh, or a grid.
 *
 * @example
 * const positions = [0, 0, 0, 0, 0, 9, 9, 0, 0];
 * const { world, notes } = await bake({ positions }, { radius: 0.4, onProgress: console.log });
 */
export async function bake(level: Level, options: BakeOptions = {}): Promise<Baked> {
  const product = await bakeLevel(level, options);
  const hasFetchedLevel = hasWorker(options.wasm) && !options.grid;
  return { world: await open(product, hasFetchedLevel), notes: product.notes };
}

/**
 * Reads any file that the command line does. A scene is baked on the way.
 *
 * @example
 * const { world } = await importFile('level.glb', { scene: { radius: 0.4 } });
 */
export async function importFile(file: NamedFile, options: ImportOptions = {}): Promise<Imported> {
  const { files = [], ...rest } = options;
  const product = await make({ files: await Promise.all([file, ...files].map(read)) }, rest);
  const { format, choices, notes } = product;
  return { world: await open(product), format, choices, notes };
}

async function read(file: NamedFile): Promise<{ name: string; bytes: Uint8Array }> {
  if (typeof file === 'string' || file instanceof URL) {
    return { name: nameIn(String(file)), bytes: await download(file) };
  }
  return { name: file.name, bytes: await bytesOf(file instanceof Blob ? file : file.bytes) };
}

/**
 * A new world, with this one's obstacles, links and areas, and an index. It has none of its agents.
 * If it takes pieces, its `reset` goes back only as far as this call.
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
  if (!world.takesPieces) unedited.reset();
  const saved = unedited.save();
  unedited.dispose();
  const contents = world.contents();
  const indexed = await open(
    await make(
      { files: [{ name: 'map.wayfold', bytes: saved }] },
      { onProgress, signal, wasm, index },
    ),
  );
  if (indexed.digest() !== contents.digest) furnish(indexed, contents);
  return indexed;
}

/** Gives a world just these obstacles and links, and these areas, whatever its map stores. */
function furnish(world: World, { obstacles, links, areas = [] }: WorldContents): void {
  const stored = world.contents();
  for (const { id } of stored.obstacles) world.removeObstacle(id);
  for (const { id } of stored.links) world.removeLink(id);
  for (const obstacle of obstacles) world.putObstacle(obstacle);
  for (const link of links) world.putLink(link);
  for (const area of areas) world.putArea(area);
}
