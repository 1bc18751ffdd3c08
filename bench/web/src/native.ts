// Each wasm module beside native code, on the same map and queries.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { load, type LiteWorld, type World } from 'wayfold';
import { load as loadLite } from 'wayfold/lite';
import { load as loadNavMesh } from 'wayfold/navmesh';
import type { Ends } from './data.js';
import { engine, race, type Engine } from './race.js';

/** How many times as long as native code wasm may take. */
export const MOST_SLOWDOWN = 2;

export function wayfold(name: string, world: LiteWorld): Engine {
  return engine(
    name,
    (ends) => world.findPath(ends),
    (route) => (route.status === 'complete' ? route.points : []),
  );
}

/** The mean times in milliseconds. `program` is the example `time_routes` of `wayfold-api`. */
export async function besideNative(program: string, world: World, queries: Ends[], rounds: number) {
  const bytes = world.save();
  const smaller = { 'wayfold/lite': loadLite, 'wayfold/navmesh': loadNavMesh };
  const entries = Object.entries({ ...(world.kind === 'navmesh' && smaller), wayfold: load });
  const engines = entries.map(async ([name, open]) => wayfold(name, await open(bytes)));
  const modules = race(await Promise.all(engines), queries, rounds);

  const folder = mkdtempSync(join(tmpdir(), 'wayfold-bench-'));
  try {
    const [map, lines] = [join(folder, 'map.wayfold'), join(folder, 'queries.jsonl')];
    writeFileSync(map, bytes);
    writeFileSync(lines, queries.map((ends) => JSON.stringify(ends)).join('\n'));
    // One more round stands in for the warming up that wasm gets.
    const native = execFileSync(program, [map, lines, String(rounds + 1)], { encoding: 'utf8' });
    return { native: Number(native), modules };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
