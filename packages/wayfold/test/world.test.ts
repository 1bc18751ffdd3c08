// The `wayfold` entry, as a user calls it.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { fromRoads, fromRows, fromTriangles, load, type Obstacle, type Query } from 'wayfold';
import { importFile } from 'wayfold/bake';
import { CASES, complete, mapOf, near, refusal, rows } from './support.js';

const FLOOR = { positions: [0, 0, 0, 0, 0, 9, 9, 0, 9, 9, 0, 0], indices: [0, 1, 2, 0, 2, 3] };
const ACROSS: Query = { from: [1, 0, 1], to: [4, 0, 5] };
const WALL: Obstacle = { id: 'wall', box: { center: [5, 1, 3], size: [20, 2, 1] } };

test('an obstacle blocks a route, but not in a snapshot from before', async () => {
  const world = await fromTriangles(FLOOR);
  const before = world.snapshot();
  world.putObstacle(WALL);
  assert.deepEqual(world.findPath(ACROSS).reason?.obstacles, ['wall']);
  assert.equal(world.findPath({ ...ACROSS, partial: true }).status, 'partial');
  assert.equal(complete(before.findPath(ACROSS)).length, 5);
  world.putLink({ id: 'door', from: [1, 0, 2], to: [1, 0, 4] });
  assert.equal(complete(world.findPath(ACROSS)).links?.[0]?.id, 'door');
  world.removeLink('door');
  world.removeObstacle('wall');
  assert.deepEqual(world.contents(), before.contents());
});

test('each probe has a method', async () => {
  const world = await fromTriangles(FLOOR);
  const ok = <T extends { status: string }>(answer: T) => {
    assert.equal(answer.status, 'ok');
    return answer as Extract<T, { status: 'ok' }>;
  };
  assert.deepEqual(world.nearestPoint([-5, 1, 2]).point, [0, 0, 2]);
  assert.equal(ok(world.groundHeight([1, 0.3, 1])).height, 0);
  near(ok(world.raycast([1, 0, 1], [17, 0, 1])).share, 0.5);
  near(ok(world.slide([8, 0, 1], [11, 0, 4])).point ?? [], [9, 0, 4], 0.01);
  assert.equal(ok(world.nearestWall([2, 0, 4])).wall?.distance, 2);
  assert.equal(ok(world.nearestWall([2, 0, 4], { reach: 1 })).wall, null);
  assert(ok(world.reachable(ACROSS.from, ACROSS.to)).reachable);
  assert.notDeepEqual(ok(world.randomPoint(1)).point, ok(world.randomPoint(2)).point);
  assert.deepEqual(ok(world.costMatrix([ACROSS.from, ACROSS.to])).costs, [
    [0, 5],
    [5, 0],
  ]);
  assert.equal(
    world.judgePath([
      [1, 0, 1],
      [4, 0, 5],
    ]).over_straight,
    1,
  );
  world.edit([{ put_obstacle: WALL }]);
  assert.deepEqual(world.checkPath([ACROSS.from, ACROSS.to]).obstruction?.obstacles, ['wall']);
  world.reset();
  assert(world.checkPath([ACROSS.from, ACROSS.to]).open);
});

test('rows and roads make the maps that their files do', async () => {
  const file = async (content: object) => {
    const bytes = new Blob([JSON.stringify(content)]);
    return (await importFile({ name: 'map.json', bytes })).world.save();
  };
  const cells = rows('.#.', '...');
  const options = {
    cell_size: 2,
    areas: [
      [0, 0, 3],
      [0, 1, 0],
    ],
  };
  assert.deepEqual((await fromRows(cells, options)).save(), await file({ cells, ...options }));
  const roadList = [
    { begin: '1.1', end: '1.10' },
    { begin: '1.10', end: '-4.10', bidirectional: true },
  ];
  assert.deepEqual((await fromRoads(roadList)).save(), await file({ roadList }));
});

test('geometry has each kind of map, numbered as the steps of a search are', async () => {
  const mesh = (await fromTriangles({ ...FLOOR, areas: [0, 7] })).geometry();
  assert(mesh.kind === 'navmesh');
  assert.deepEqual(
    [[...mesh.areas].sort(), [...mesh.corner_starts]],
    [
      [0, 7],
      [0, 3, 6],
    ],
  );
  assert.deepEqual([mesh.triangles.length, mesh.neighbours.filter((it) => it < 0).length], [18, 4]);

  const world = await fromRows(rows('.#.', '.#.', '.##'), { cell_size: 2, origin: [1, 5, 0] });
  const grid = world.geometry();
  assert(grid.kind === 'grid');
  assert.deepEqual([...grid.islands], [0, -1, 1, 0, -1, 1, 0, -1, -1]);
  assert.deepEqual([grid.origin, grid.row_step, grid.heights[0]], [[1, 5, 0], [0, 0, 2], 5]);
  const { steps } = world.findPath({
    from: [2, 5, 1],
    to: [2, 5, 5],
    algorithm: 'bfs',
    steps: true,
  });
  assert.deepEqual(new Set<unknown>(steps?.nodes), new Set([0, 3, 6]));
  assert.deepEqual(world.algorithms(), ['auto', 'jps', 'astar', 'dijkstra', 'bfs', 'dfs']);

  const roads = await fromRoads([{ begin: 'b', end: 'a', cost: 7 }], {
    nodes: { a: [0, 0, 0], b: [1, 2, 3] },
  });
  const graph = roads.geometry();
  assert(graph.kind === 'graph');
  assert.deepEqual([graph.ids, [...graph.edges], [...graph.costs]], [['a', 'b'], [1, 0], [7]]);
  assert.equal(roads.report().kind, 'graph');
});

test('a search in slices gives the same route', async () => {
  const world = await load(pathToFileURL(join(CASES, 'grid/map.wayfold')));
  const query: Query = { from: [1, 0, 12], to: [18, 0, 1], algorithm: 'dijkstra' };
  const search = world.startSearch(query);
  assert.equal(search.advance(10), undefined);
  assert.deepEqual(search.advance(1e6), world.findPath(query));
  assert.equal(search.work, world.work);
});

test('a follower reports stops and links, and ends on the goal', async () => {
  const world = await fromTriangles(FLOOR);
  world.edit([
    { put_obstacle: WALL },
    { put_link: { id: 'door', from: [1, 0, 2], to: [1, 0, 4] } },
  ]);
  const follower = world.follow(complete(world.findPath({ ...ACROSS, via: [[3, 0, 1]] })), {
    speed: 2,
  });
  assert.deepEqual([follower.advance(0.5), follower.position], [[], [2, 0, 1]]);
  assert.deepEqual(follower.advance(60), [
    { event: 'stop', stop: 0 },
    { event: 'link_entered', link: 'door' },
    { event: 'link_left', link: 'door' },
    { event: 'arrived' },
  ]);
  assert.deepEqual([follower.arrived, follower.position], [true, ACROSS.to]);
});

test('bad input throws an Error with a code, and leaves the world usable', async () => {
  const world = await fromTriangles(FLOOR);
  const ask = (query: unknown) => () => world.findPath(query as Query);
  assert.throws(ask({ ...ACROSS, partail: true }), refusal('invalid_query', /partial/));
  assert.throws(ask({ ...ACROSS, radius: NaN }), refusal('invalid_query', /"radius" is NaN/));
  assert.throws(ask({ ...ACROSS, from: [1, NaN, 1] }), refusal('invalid_query', /NaN/));
  assert.throws(ask({ ...ACROSS, from: [1e300, 0, 1] }), refusal('invalid_query', /start/));
  assert.throws(ask({ ...ACROSS, from: ['1', 0, 1] }), refusal('invalid_query', /from/));
  assert.throws(ask(undefined), refusal('invalid_query', /from/));
  assert.throws(() => world.removeObstacle('cart'), refusal('invalid_edit', /cart/));
  assert.throws(() => world.request('{'), refusal('invalid_json', /JSON/));
  assert.throws(() => world.crowd.step(-1), refusal('invalid_query', /time step/));
  assert.throws(() => world.follow({ points: [] }), refusal('invalid_query', /no points/));
  assert.equal(complete(world.findPath(ACROSS)).length, 5);
  world.dispose();
  world.dispose();
  assert.throws(ask(ACROSS), refusal('disposed', /dispose/));
});

test('bad maps are refused with the place of the fault', async () => {
  await assert.rejects(load(mapOf('grid').slice(0, 99)), refusal('damaged_file', /damaged/));
  await assert.rejects(load(pathToFileURL('no such file')), refusal('load_failed', /no%20such/));
  await assert.rejects(fromRows(rows('..', '.')), refusal('invalid_map', /rows\[1\] has 1/));
  await assert.rejects(fromRows([[0, 0.5]]), refusal('invalid_map', /rows\[0\]\[1\]/));
  await assert.rejects(
    fromRows([[0]], { cellSize: 2 } as object),
    refusal('invalid_argument', /cellSize/),
  );
  await assert.rejects(
    fromTriangles({ ...FLOOR, indices: [0, 1, 1.5] }),
    refusal('invalid_argument', /indices\[2\]/),
  );
  await assert.rejects(
    fromTriangles({ ...FLOOR, indices: [0, 1, 9] }),
    refusal('invalid_map', /9/),
  );
  await assert.rejects(
    fromTriangles({ positions: [0, 1] }),
    refusal('invalid_map', /multiple of 3/),
  );
  await assert.rejects(
    fromRoads([{ begin: 'a', end: 'b', cost: NaN }]),
    refusal('invalid_map', /roads\[0\]/),
  );
  const weighted = [{ begin: 'a', end: 'b', weight: 5 }];
  await assert.rejects(fromRoads(weighted), refusal('invalid_map', /"weight"/));
});
