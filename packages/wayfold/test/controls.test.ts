// What a game drives: tasks, players, manual links, doors, areas and cells; and fields and directions.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BoxGeometry, Mesh, Object3D, Vector3 } from 'three';
import { fromRows, fromTriangles, load, type AgentReport, type Point, type Zone } from 'wayfold';
import { importFile, withIndex } from 'wayfold/bake';
import { load as loadLite } from 'wayfold/lite';
import { load as loadNavMesh } from 'wayfold/navmesh';
import { Navigation, type AgentOptions } from 'wayfold/three';
import { complete, near, refusal, rows } from './support.js';

const FLOOR = { positions: [0, 0, 0, 0, 0, 20, 20, 0, 20, 20, 0, 0], indices: [0, 1, 2, 0, 2, 3] };
const at = (x: number, z: number) => new Vector3(x, 0, z);

async function hall() {
  const navigation = new Navigation(await fromTriangles(FLOOR));
  const add = (x: number, z: number, options?: AgentOptions) =>
    navigation.addAgent(new Object3D().translateX(x).translateZ(z), options);
  /** It calls `look` after each frame. */
  const run = (seconds: number, look?: () => void) => {
    for (let frame = 0; frame < 20 * seconds; frame++) {
      navigation.update(0.05);
      look?.();
    }
  };
  return { navigation, world: navigation.world, add, run };
}

test('an agent goes by way of stops, along given points, or to the nearest goal', async () => {
  const { add, run } = await hall();
  const [visitor, tourist, leaver] = [add(1, 1), add(1, 8), add(9, 18)];
  const events: string[] = [];
  visitor.onEvent = ({ event }) => events.push(event);
  visitor.goTo(at(9, 1), { via: [at(5, 4)], pause: 1 });
  tourist.goAlong([at(5, 12), at(9, 8)]);
  const exit: Zone = { box: { center: [14, 1, 18], size: [2, 2, 2] } };
  leaver.goToAny([at(1, 18), exit], { leave: true });
  assert.deepEqual(visitor.task, { goal: [9, 0, 1], via: [[5, 0, 4]], pause: 1 });
  let furthest = 0;
  run(12, () => (furthest = Math.max(furthest, tourist.object.position.z)));
  assert.deepEqual(events, ['stop', 'arrived']);
  near([furthest, ...tourist.object.position], [12, 9, 0, 8], 0.1);
  assert.equal(leaver.state, 'arrived');
  near(leaver.object.position, [13, 0, 18], 0.3);
});

test('a player is moved by its object, and others follow or flee it', async () => {
  const { add, run } = await hall();
  const [player, dog, cat] = [add(4, 10, { player: true }), add(2, 10), add(11, 11, { speed: 3 })];
  dog.follow(player, { distance: 2 });
  cat.flee(player, 5);
  run(6, () => (player.object.position.x += 0.05));
  near(player.velocity, [1, 0, 0]);
  run(3);
  near([...player.object.position, ...dog.object.position], [10, 0, 10, 8, 0, 10], 0.3);
  assert(cat.object.position.distanceTo(player.object.position) >= 5);
  assert.throws(() => player.goTo(at(1, 1)), refusal('invalid_query', /is a player/));
});

test('on a manual link the game has the object, until it finishes the crossing', async () => {
  const { world, add, run } = await hall();
  world.putLink({ id: 'rope', from: [2, 0, 1], to: [18, 0, 1], cost: 1, manual: true });
  const agent = add(1, 1);
  agent.goTo(at(19, 1));
  run(3);
  agent.object.position.set(10, 4, 1);
  run(3);
  assert.deepEqual([agent.state, agent.object.position.y], ['on_link', 4]);
  agent.finishLink();
  run(2);
  near(agent.object.position, [19, 0, 1]);
});

test('a link takes its duration, and no more agents than its capacity', async () => {
  const { world, add, run } = await hall();
  world.putLink({ id: 'lift', from: [2, 0, 2], to: [18, 0, 2], cost: 1, duration: 2, capacity: 1 });
  const riders = [add(1, 1), add(1, 3)];
  riders.forEach((it) => it.goTo(at(19, it.object.position.z)));
  const loads: number[] = [];
  run(10, () => loads.push(riders.filter((it) => it.state === 'on_link').length));
  assert.equal(Math.max(...loads), 1);
  near(loads.filter(Boolean).length * 0.05, 4, 0.2);
});

test('a door is switched off and on, and stays so when it moves', async () => {
  const { navigation, run } = await hall();
  const mesh = new Mesh(new BoxGeometry(1, 2, 30).translate(10, 1, 10));
  const door = navigation.addObstacle(mesh);
  const status = () => navigation.findPath(at(1, 1), at(19, 1)).status;
  door.enabled = false;
  mesh.position.x = 1;
  run(0.1);
  assert.equal(status(), 'complete');
  door.enabled = true;
  assert.equal(status(), 'unreachable');
});

test('a crowd lists its settings, and a step gives only who changed', async () => {
  const { world } = await hall();
  world.crowd.putAgent({ id: 'guard', position: [9, 0, 9], priority: 3, pushable: false });
  world.crowd.putAgent({ id: 'ann', position: [1, 0, 1], goal: [9, 0, 1] });
  const [guard, ...others] = world.crowd.settings(['guard']);
  assert.deepEqual([guard?.priority, guard?.pushable, others], [3, false, []]);
  world.crowd.step(0.1);
  const { agents } = world.request({ step: 0.1, changed: true }) as { agents: AgentReport[] };
  assert.deepEqual(
    agents.map(({ id }) => id),
    ['ann'],
  );
});

test('an area has its name, cost and speed in probes, directions and an indexed copy', async () => {
  const { world } = await hall();
  world.putObstacle({ id: 'bog', area: 3, box: { center: [10, 0, 10], size: [4, 2, 30] } });
  world.putArea({ area: 3, name: 'swamp', cost: 2, speed: 0.5 });
  for (const own of [world, await withIndex(world), await loadNavMesh(world.save())]) {
    assert.deepEqual(own.areaAt([10, 0, 1]), {
      status: 'ok',
      area: 3,
      name: 'swamp',
      cost: 2,
      speed: 0.5,
    });
    const route = complete(
      own.findPath({ from: [1, 0, 1], to: [19, 0, 1], directions: true, speed: 2 }),
    );
    near([route.cost, route.time ?? NaN], [22, 11]);
    assert.deepEqual(
      route.directions?.map(({ text }) => text),
      ['go 18 m', 'arrive'],
    );
  }
});

test('a distance field has the cost to the nearest goal, and which that is', async () => {
  const { world } = await hall();
  const points: Point[] = [
    [4, 0, 5],
    [19, 0, 17],
  ];
  const field = world.distanceField(
    [
      [1, 0, 1],
      [19, 0, 19],
    ],
    { points },
  );
  assert(field.status === 'ok');
  assert.deepEqual(
    [field.distances, field.nearest],
    [
      [5, 2],
      [0, 1],
    ],
  );
});

test('the small entries refuse the controls that they lack, and name the entry that has them', async () => {
  const saved = (await fromTriangles(FLOOR)).save();
  const [lite, { crowd }] = [await loadLite(saved), await loadNavMesh(saved)];
  assert.equal(lite.areaAt([1, 0, 1]).status, 'ok');
  const told = () => lite.findPath({ from: [1, 0, 1], to: [2, 0, 2], directions: true });
  assert.throws(told, refusal('left_out', /from 'wayfold\/navmesh'$/));
  crowd.putAgent({ id: 'ann', position: [1, 0, 1] });
  for (const call of [
    () => crowd.directAgent({ id: 'ann', task: { goals: [[5, 0, 5]] } }),
    () => crowd.directAgent({ id: 'ann', task: { flee: [2, 0, 2], distance: 4 } }),
    () => crowd.settings(),
  ]) {
    assert.throws(call, refusal('left_out', /from 'wayfold'$/));
  }
});

test('cells are changed under a walker, and all else in the world stays', async () => {
  const world = await fromRows(rows('.....', '.....', '.....'));
  const across = { from: [0.5, 0, 0.5] as Point, to: [4.5, 0, 0.5] as Point, diagonal: false };
  world.putArea({ area: 3, cost: 5 });
  world.putObstacle({ id: 'post', cylinder: { center: [0.5, 1, 2.5], radius: 0.2, height: 2 } });
  world.crowd.putAgent({ id: 'ann', position: across.from, goal: across.to });
  world.crowd.step(0.3);
  world.putCells([2, 7], { blocked: true });
  world.putCells([12], { area: 3 });
  const again = await load(world.save());
  assert(again.hasObstacle('post'));
  assert.equal(complete(again.findPath(across)).cost, 8 + 4);
  world.crowd.step(2);
  assert((world.crowd.positions[2] ?? 0) > 1.5);

  assert.throws(
    () => world.putCells([0, 15], { blocked: true }),
    refusal('invalid_edit', /no cell 15/),
  );
  assert.throws(() => world.putCells([0], { area: 256 }), refusal('invalid_argument', /area/));
  assert.deepEqual(world.save(), again.save());
  const mesh = await fromTriangles(FLOOR);
  assert.throws(() => mesh.putCells([0], {}), refusal('invalid_edit', /is a navmesh/));
});

test('an imported file lists the options that it takes', async () => {
  const { choices } = await importFile(new File(['[[0, 0, 0]]'], 'rows.json'));
  assert.equal(choices.join(), 'up,mirror_x,cell_size,agent_radius,agent_height,encoding');
});
