// The obstacles and links that a saved world keeps, and how they are drawn.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Box3, type BufferGeometry } from 'three';
import { fromRows, load } from 'wayfold';
import { withIndex } from 'wayfold/bake';
import { MapHelper } from 'wayfold/three';

async function ditch() {
  const world = await fromRows([0, 0, 0, 1, 0, 0, 0].map((it) => Array<number>(12).fill(it)));
  world.putLink({ id: 'jump', from: [6, 0, 2.5], to: [6, 0, 4.5], width: 10 });
  world.putObstacle({
    id: 'cart',
    box: { center: [9, 0.5, 1], size: [1, 1, 2], yaw: Math.PI / 2 },
  });
  return world;
}

test('a saved world keeps its obstacles and links, and so does one with an index', async () => {
  const edited = await ditch();
  const world = await load(edited.save());
  assert.deepEqual(world.report(), edited.report());
  const route = world.findPath({ from: [2.5, 0, 1.5], to: [2.5, 0, 5.5] });
  assert.equal(route.status === 'complete' && route.length, 4);
  world.removeObstacle('cart');
  const indexed = await withIndex(world);
  assert.deepEqual(indexed.contents(), world.contents());
  indexed.reset();
  assert(indexed.hasObstacle('cart'));
  assert.deepEqual((await withIndex(edited)).contents(), edited.contents());
});

test("the map's helper outlines a wide link and a turned box", async () => {
  const { links, obstacles } = new MapHelper(await ditch());
  const corners = (geometry: BufferGeometry) => {
    const { min, max } = new Box3().setFromArray(geometry.getAttribute('position').array);
    return [...min, ...max];
  };
  assert.deepEqual(corners(links.geometry), [1, 0, 2.5, 11, 0, 4.5]);
  assert.deepEqual(corners(obstacles.geometry), [8, 0, 0.5, 10, 1, 1.5]);
});
