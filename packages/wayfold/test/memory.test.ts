// Nothing has to be freed by hand.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { fromRows, load, memoryBytes, type Point } from 'wayfold';
import { mapOf } from './support.js';

for (const kind of ['navmesh', 'grid', 'graph']) {
  test(`100,000 queries on a ${kind} do not grow wasm memory`, async () => {
    const world = await load(mapOf(kind));
    const point = (at: number): Point => [(at % 97) / 5, 0, (at % 71) / 5];
    const run = (count: number) => {
      let found = 0;
      for (let at = 0; at < count; at++) {
        const ends = { from: point(at), to: point(at * 13) };
        found += Number(world.findPath(at % 4 ? ends : { ...ends, via: [] }).status === 'complete');
        if (at % 20 === 0) assert.throws(() => world.findPath({ ...ends, radius: -1 }));
      }
      return found;
    };
    run(7000);
    const before = memoryBytes();
    assert(run(100_000) > 10_000);
    assert.equal(memoryBytes(), before);
  });
}

test('the garbage collector frees the worlds that are dropped', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc') as () => void;
  const row = new Uint8Array(400);
  const cells = Array.from(row, () => row);
  const drop = async (count: number) => {
    for (let at = 0; at < count; at++) {
      (await fromRows(cells)).findPath({ from: [1, 0, 1], to: [9, 0, 9], algorithm: 'astar' });
      collect();
      await setTimeout(1);
    }
    return memoryBytes();
  };
  const warm = await drop(4);
  assert((await drop(40)) < 2 * warm);
});
