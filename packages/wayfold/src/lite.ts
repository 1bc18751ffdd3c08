// The `wayfold/lite` entry: routes and probes on a navmesh as it was built, in the smallest download.

import type { Bytes } from './input.js';
import { lite } from './modules/lite.js';
import type { WasmSource } from './modules/module.js';
import { Port } from './port.js';
import { LiteWorld } from './worlds/lite.js';

export { WayfoldError } from './error.js';
export type { ErrorCode } from './error.js';
export type * from './types.js';
export type { Bytes, LiteWorld };

/**
 * Loads a navmesh's `.wayfold` file, from its content, its URL, or in Node its path. One that stores
 * links, obstacles or area costs is refused as `left_out`: `wayfold/navmesh` takes those.
 */
export async function load(file: Bytes | URL | string): Promise<LiteWorld> {
  return new LiteWorld(new Port(await lite.load(file)));
}

/** `load` does this by itself. Call it only to start early, or to say where `wayfold/lite.wasm` is. */
export async function init(wasm?: WasmSource): Promise<void> {
  await lite.start(wasm);
}
