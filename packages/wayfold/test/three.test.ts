// The `wayfold/three` entry.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  BackSide,
  BoxGeometry,
  DoubleSide,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  Raycaster,
  Vector3,
  type Object3D,
} from 'three';
import { load, type MotionEvent } from 'wayfold';
import {
  MapHelper,
  Navigation,
  RouteHelper,
  SearchHelper,
  ShapeHelper,
  routeCurve,
} from 'wayfold/three';
import { mapOf, near, refusal } from './support.js';

const at = (x: number, y: number, z: number) => new Vector3(x, y, z);
const tile = (side: number) => new PlaneGeometry(side, side).rotateX(-Math.PI / 2);
const hall = () => Navigation.fromNavMesh(new Mesh(tile(20)));

async function islandCentres(level: Object3D): Promise<number[]> {
  const report = (await Navigation.bake(level)).world.report();
  assert(report.kind === 'navmesh');
  const centres = report.islands.map(({ bounds }) =>
    at(...bounds.min).lerp(at(...bounds.max), 0.5),
  );
  return centres.sort((a, b) => a.x - b.x).flatMap((centre) => centre.toArray());
}

test('a nested mesh is baked where it is drawn, and a hidden one not at all', async () => {
  const [floor, hidden] = [new Mesh(tile(2)).translateX(3), new Mesh(tile(30))];
  hidden.visible = false;
  const level = new Group().add(new Group().add(floor).rotateY(Math.PI / 2), hidden);
  new Group().add(level).translateY(5).scale.setScalar(2);
  near(await islandCentres(level), [0, 5, -6], 0.1);
});

test('a mirrored floor still faces up, and so does one mirrored twice', async () => {
  const [once, twice] = [new Mesh(tile(4)).translateX(5), new Mesh(tile(4)).translateX(-5)];
  twice.scale.z = -1;
  const level = new Group().add(once, twice);
  level.scale.x = -1;
  near(await islandCentres(level), [-5, 0, 0, 5, 0, 0], 0.1);
});

test('each instance in use is baked, a mirrored one too', async () => {
  const floors = new InstancedMesh(tile(4), undefined, 3).translateZ(7);
  floors.setMatrixAt(0, new Matrix4().makeTranslation(-9, 1, 0));
  floors.setMatrixAt(1, new Matrix4().makeScale(-1, 1, 1).setPosition(9, 2, 0));
  floors.count = 2;
  near(await islandCentres(floors), [-9, 1, 7, 9, 2, 7], 0.1);
});

test('a plane that faces down is floor, and a box that is drawn from inside is a room', async () => {
  const plane = new Mesh(new PlaneGeometry(4, 4), new MeshBasicMaterial({ side: DoubleSide }));
  const room = new Mesh(new BoxGeometry(4, 4, 4), new MeshBasicMaterial({ side: BackSide }));
  const block = new Mesh(new BoxGeometry(4, 1, 4), plane.material);
  const level = new Group().add(plane.translateX(-9).rotateX(Math.PI / 2), block.translateX(9));
  near(await islandCentres(level), [-9, 0, 0, 9, 0.5, 0], 0.1);
  near(await islandCentres(room), [0, -2, 0], 0.1);
});

test('each instance is an obstacle, for as long as it is shown', async () => {
  const [navigation, trees] = [await hall(), new InstancedMesh(new BoxGeometry(), undefined, 2)];
  trees.setMatrixAt(0, new Matrix4().makeTranslation(0, 0, -4));
  trees.setMatrixAt(1, new Matrix4().makeTranslation(0, 0, 4));
  const obstacle = navigation.addObstacle(trees, { id: 'tree' });
  const shapes = () =>
    navigation.world.contents().obstacles.map((it) => [it.id, it.box?.center[2]]);
  assert.deepEqual(shapes(), [
    ['tree[0]', -4],
    ['tree[1]', 4],
  ]);
  trees.setMatrixAt(0, new Matrix4().makeScale(0, 0, 0));
  trees.setMatrixAt(1, new Matrix4().makeTranslation(0, 0, 6));
  navigation.update(0);
  assert.deepEqual(shapes(), [['tree[1]', 6]]);
  navigation.remove(obstacle);
  assert.deepEqual(shapes(), []);
});

test('members keep clear of the ids in the world, and outlast its reset', async () => {
  const [navigation, door] = [await hall(), new Mesh(new BoxGeometry())];
  const { world } = navigation;
  door.name = 'door';
  world.putObstacle({ id: 'door', box: { center: [5, 0, 5], size: [1, 1, 1] } });
  const obstacle = navigation.addObstacle(door);
  assert.equal(world.contents().obstacles.length, 2);
  world.reset();
  navigation.update(0);
  assert.deepEqual([world.hasObstacle('door'), world.hasObstacle(obstacle.id)], [false, true]);
  const agent = navigation.addAgent(new Group().translateX(4), { id: 'ann' });
  world.crowd.reset();
  navigation.remove(agent);
  assert.equal(navigation.addAgent(agent.object, { id: 'ann' }).state, 'idle');
});

test('an agent faces as it did, and then where it goes, under a mirror too', async () => {
  const [navigation, model] = [await hall(), new Group().rotateY(-2)];
  new Group().add(model).rotateY(0.3).scale.set(-1, 1, 2);
  const facing = () => {
    model.updateWorldMatrix(true, false);
    return at(0, 0, 1).transformDirection(model.matrixWorld).toArray();
  };
  const [before, agent] = [facing(), navigation.addAgent(model)];
  navigation.update(0.1);
  near(facing(), before);
  agent.patrol([at(6, 0, 8)], { pause: 1 });
  for (let frame = 0; frame < 20; frame++) navigation.update(0.1);
  near(facing(), [0.6, 0, 0.8], 0.01);
  near(at(0, 1, 0).transformDirection(model.matrixWorld), [0, 1, 0]);
});

test('an obstacle keeps to its object, as that moves and turns', async () => {
  const navigation = await hall();
  const cart = new Mesh(new BoxGeometry(1, 1, 30)).translateY(0.5);
  cart.name = 'cart';
  const carrier = new Group().add(cart);
  const obstacle = navigation.addObstacle(cart);
  const cross = () => navigation.findPath(at(-5, 0, 3), at(5, 0, 3));
  assert.deepEqual(cross().reason?.obstacles, ['cart']);
  carrier.translateX(1).rotateY(1.5).scale.x = -2;
  navigation.update(0);
  near(
    cross().points.flatMap((point) => point.toArray()),
    [-5, 0, 3, 5, 0, 3],
  );
  const { center = [], size = [], yaw = 0 } = navigation.world.contents().obstacles[0]?.box ?? {};
  near([...center, ...size, Math.tan(yaw)], [1, 0.5, 0, 2, 1, 30, Math.tan(1.5)]);
  navigation.remove(obstacle);
  assert.deepEqual(navigation.world.contents().obstacles, []);
  assert.throws(
    () => navigation.addObstacle(new Group()),
    refusal('invalid_argument', /no visible mesh/),
  );
  const add = (options: object) => () => navigation.addObstacle(cart, options);
  assert.throws(add({ shape: 'ball' }), refusal('invalid_argument', /"ball"/));
  assert.throws(add({ radius: 2 }), refusal('invalid_argument', /"radius"/));
});

test('an agent drives a nested object, with its offset and its forward axis', async () => {
  const [navigation, model] = [await hall(), new Group().translateY(0.45)];
  new Group().add(model).translateX(-4).rotateY(1).scale.setScalar(2);
  const agent = navigation.addAgent(model, { speed: 4, height_offset: 0.9, forward: at(-1, 0, 0) });
  const events: MotionEvent[] = [];
  agent.onEvent = (event) => events.push(event);
  agent.goTo(at(-1, 0, 4));
  navigation.update(0.1);
  near(agent.route.at(-1) ?? [], [-1, 0, 4]);
  for (let frame = 0; frame < 200; frame++) navigation.update(1 / 60);
  assert.deepEqual([agent.state, events], ['arrived', [{ event: 'arrived' }]]);
  near(model.getWorldPosition(new Vector3()), [-1, 0.9, 4]);
  near(at(-1, 0, 0).transformDirection(model.matrixWorld), [0.6, 0, 0.8], 0.01);
  agent.goTo(at(90, 0, 0));
  navigation.update(3600);
  assert.equal(agent.reason?.code, 'goal_off_map');
});

for (const kind of ['navmesh', 'grid', 'graph']) {
  test(`the helpers draw a ${kind}, a route on it and its search`, async () => {
    const navigation = new Navigation(await load(mapOf(kind)));
    const route = navigation.findPath(at(1, 0, 9), at(14.5, 0, 5), { steps: true });
    assert(route.status === 'complete');
    near(routeCurve(route).getLength(), route.length);
    near(routeCurve(route).getPointAt(1), route.points.at(-1)?.toArray() ?? []);
    const corners = (helper: MapHelper | RouteHelper | SearchHelper) =>
      helper.geometry.getAttribute('position').count;
    assert.equal(corners(new RouteHelper(route)), route.points.length);
    const search = new SearchHelper(navigation.world);
    search.show(route, 1);
    const first = corners(search);
    search.show(route);
    assert(0 < first && first < corners(search));
    assert(corners(search) <= corners(new MapHelper(navigation.world)));
  });
}

test("an agent's own radius, height and slope decide its way, and say what stops it", async () => {
  const navigation = new Navigation(await load(mapOf('yard')));
  const start = at(6, 0, 2.4);
  const gate = (options: object) => {
    const { points } = navigation.findPath(start, at(13, 0, 2.4), options);
    return Math.max(...points.map(({ z }) => z));
  };
  near(
    [gate({}), gate({ radius: 0.5 }), gate({ radius: 0.5, height: 2.4 })],
    [2.4, 7.5, 12.5],
    0.1,
  );
  const chair = navigation.addAgent(new Group().translateX(14).translateZ(5), {
    filter: { slope: 6 },
  });
  chair.goTo(at(23, 1.5, 3));
  navigation.update(0.1);
  assert.equal(chair.reason?.code, 'too_steep');
  assert(chair.reason.point);
});

test('the helpers show generated links apart, and the ground that an agent cannot use', async () => {
  const world = await load(mapOf('yard'));
  world.putLink({ id: 'rope', from: [2, 0, 7], to: [8, 0, 7] });
  const { links, jumps } = new MapHelper(world);
  assert.equal(links.geometry.getAttribute('position').count, 2);
  assert(jumps.geometry.getAttribute('position').count > 2);

  const helper = new ShapeHelper(world, { radius: 0.5, climb: 0.1 });
  helper.updateMatrixWorld();
  const topAt = (x: number, z: number) =>
    new Raycaster(at(x, 1, z), at(0, -1, 0)).intersectObject(helper)[0]?.object;
  assert.deepEqual([topAt(6, 7) === helper.room, topAt(10.2, 2.4) === helper], [true, true]);
  assert.throws(() => new ShapeHelper(world, { radius: -1 }), refusal('invalid_query', /radius/));
});
