// The engine's wasm module, which all worlds share.

import instantiate, { type Engine } from '../wasm/engine.js';
import { download, host, loadFailure } from './host.js';
import { WayfoldError } from './error.js';
import type { Point } from './types.js';

let loading: Promise<void> | undefined;
let memory: WebAssembly.Memory;

/**
 * Loads the engine. The functions that make a world do so by themselves, so call it only to start
 * early, or to say where `wayfold/engine.wasm` is.
 *
 * @example
 * await init('/assets/engine.wasm');
 */
export function init(wasm?: URL | string | BufferSource | WebAssembly.Module): Promise<void> {
  loading ??= start(wasm).catch((cause: unknown) => {
    loading = undefined;
    throw cause instanceof WayfoldError ? cause : loadFailure('the engine', cause);
  });
  return loading;
}

async function start(given?: URL | string | BufferSource | WebAssembly.Module): Promise<void> {
  const wasm = given ?? (await host.engine?.()) ?? new URL('../wasm/engine.wasm', import.meta.url);
  const isAddress = typeof wasm === 'string' || wasm instanceof URL;
  ({ memory } = await instantiate({ module_or_path: isAddress ? await download(wasm) : wasm }));
}

/** The bytes of wasm memory that all worlds take together. It is reused, but never shrinks. */
export function memoryBytes(): number {
  return (memory as WebAssembly.Memory | undefined)?.buffer.byteLength ?? 0;
}

/** The numbers that the last call left. The view dies at the next call. */
export function numbersOf(engine: Engine): Float64Array {
  const address = engine.numbers() >>> 0;
  const [count] = new Float64Array(memory.buffer, address, 1);
  return new Float64Array(memory.buffer, address + 8, count);
}

/** The numbers from `start` on, three to a point. */
export function pointsOf(numbers: Float64Array, start = 0): Point[] {
  const at = (index: number) => numbers[index] ?? NaN;
  const points: Point[] = [];
  for (let x = start; x < numbers.length; x += 3) points.push([at(x), at(x + 1), at(x + 2)]);
  return points;
}
