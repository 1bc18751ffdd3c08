// The `wayfold/navmesh` entry: a navmesh from a file, with obstacles, links, area costs and agents.

import type { Bytes } from './input.js';
import type { WasmSource } from './modules/module.js';
import { navmesh } from './modules/navmesh.js';
import { Port } from './port.js';
import { LiveWorld } from './worlds/live.js';

export type { Crowd } from './crowd.js';
export { WayfoldError } from './error.js';
export type { ErrorCode } from './error.js';
export type * from './types.js';
export type { Bytes, LiveWorld };

/**
 * Loads a navmesh's `.wayfold` file, from its content, its URL, or in Node its path. A grid or a graph
 * is refused as `left_out`: `wayfold` takes those.
 */
export async function load(file: Bytes | URL | string): Promise<LiveWorld> {
  return new LiveWorld(new Port(await navmesh.load(file)));
}

/** `load` does this by itself. Call it only to start early, or to say where `wayfold/navmesh.wasm` is. */
export async function init(wasm?: WasmSource): Promise<void> {
  await navmesh.start(wasm);
}
