// Names, curves and loads on graphs.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { edgePoints, fromRoads, load } from 'wayfold';
import { importFile } from 'wayfold/bake';
import { complete, refusal } from './support.js';

const [WHOLE, PARTED] = ['B\u00fcro', 'Bu\u0308ro'];

test('an accented name is one node in either Unicode form, and keeps its spelling', async () => {
  for (const [own, other] of [
    [WHOLE, PARTED],
    [PARTED, WHOLE],
  ] as const) {
    const made = await fromRoads([
      { begin: 'a', end: own },
      { begin: other, end: 'b' },
    ]);
    const world = await load(made.save());
    assert.deepEqual(complete(world.findPath({ from: other, to: 'b' })).nodes, [own, 'b']);
    world.putObstacle({ id: 'shut', node: other });
    assert.equal(world.findPath({ from: 'a', to: 'b' }).reason?.code, 'blocked');
  }
});

test('a file in a code page is read with its encoding, curves and load restrictions', async () => {
  const users = [{ vehicleTypeId: 'tug' }];
  const node = (nodeId: string, x: number, y: number) => ({
    nodeId,
    nodePosition: { x, y },
    vehicleTypeNodeProperties: users,
  });
  const controlPoints = [
    { x: 0, y: 0 },
    { x: 3, y: 0 },
    { x: 3, y: 4 },
  ];
  const properties = {
    ...users[0],
    loadRestriction: { unloaded: false, loaded: true },
    trajectory: { knotVector: [0, 0, 0.5, 1, 1], controlPoints },
  };
  const edges = [{ startNodeId: 'a', endNodeId: WHOLE, vehicleTypeEdgeProperties: [properties] }];
  const text = JSON.stringify({
    layouts: [{ nodes: [node('a', 0, 0), node(WHOLE, 3, 4)], edges }],
  });
  const file = new File([Buffer.from(text, 'latin1')], 'hall.lif');
  await assert.rejects(importFile(file), refusal('invalid_map', /hall.lif:1: .* not valid UTF-8/));

  const { world } = await importFile(file, { encoding: 'windows-1252' });
  const query = { from: 'a', to: WHOLE };
  assert.deepEqual(world.findPath(query).reason?.restricted_edge, ['a', WHOLE]);
  const route = complete(world.findPath({ ...query, loaded: true }));
  const graph = world.geometry();
  assert(graph.kind === 'graph');
  assert.deepEqual([route.cost, route.points.length], [7, 3]);
  assert.deepEqual([edgePoints(graph, 0), [...graph.load_restrictions]], [route.points, [2]]);
});
