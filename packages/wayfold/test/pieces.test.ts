// Pieces of a level, on the calling thread. `packed.test.ts` has them in a Worker.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Group, Mesh, MeshBasicMaterial, Vector3 } from 'three';
import { fromRows, load, type Query } from 'wayfold';
import { bake, rebake, reindex, withIndex } from 'wayfold/bake';
import { load as loadLite } from 'wayfold/lite';
import { Navigation, trianglesOf } from 'wayfold/three';
import { crossing, river, slab } from './pages/river.js';
import { complete, mapOf, near, refusal } from './support.js';

const ACROSS: Query = { from: [-6, 0, 0], to: [6, 0, 0] };
const idsOf = ({ world }: Navigation) => world.contents().pieces?.map(({ id }) => id);

async function banks() {
  const { level, bridge } = river();
  const pieces = [{ id: 'west', triangles: 12 }];
  const { world } = await bake({ ...trianglesOf(level), pieces }, { editable: true });
  return { world, bridge: { id: 'bridge', ...trianglesOf(bridge) } };
}

test('a piece is put and removed at once, and a file keeps it', async () => {
  const { world, bridge } = await banks();
  const [before, digest] = [world.snapshot(), world.digest()];
  assert(world.takesPieces && world.hasPiece('west') && world.hasPiece('scene'));
  world.putPiece({ ...bridge, positions: Float32Array.from(bridge.positions) });
  near(complete(world.findPath(ACROSS)).length, 12);
  assert.equal(before.findPath(ACROSS).status, 'unreachable');

  const saved = await load(world.save());
  assert.equal(saved.digest(), world.digest());
  saved.removePiece('bridge');
  assert.equal(saved.digest(), digest);
  near(complete((await loadLite(world.save({ editable: false }))).findPath(ACROSS)).length, 12);
  assert.equal((await withIndex(world)).digest(), world.digest());
});

test('`rebake` takes its calls in turn, each all or none, and copies what it is given', async () => {
  const { world, bridge } = await banks();
  const positions = Array.from(bridge.positions);
  const calls = [
    rebake(world, [{ put_piece: { ...bridge, positions } }]),
    rebake(world, [{ remove_piece: 'bridge' }, { remove_piece: 'ferry' }]),
  ] as const;
  positions.fill(NaN);
  await assert.rejects(calls[1], refusal('invalid_edit', /"ferry"/));
  await calls[0];
  near(complete(world.findPath(ACROSS)).length, 12);
  await assert.rejects(
    rebake(world, [{ reset: true }] as never),
    refusal('invalid_edit', /edits\[0\]/),
  );
});

test('`reindex` gives back the index, and changes no answer', async () => {
  const world = await load(mapOf('pieces-indexed'));
  world.removePiece('lintel');
  const query: Query = { from: [6, 0, 2], to: [23, 0, 9] };
  const [route, digest] = [world.findPath(query), world.digest()];
  assert(!world.report().index);
  assert(await reindex(world));
  assert(world.report().index);
  assert.deepEqual([world.findPath(query), world.digest()], [route, digest]);
});

test('a map that takes no pieces says why', async () => {
  const { level, bridge } = river();
  const piece = { id: 'bridge', ...trianglesOf(bridge) };
  const { world } = await bake(trianglesOf(level));
  assert.throws(() => world.putPiece(piece), refusal('invalid_edit', /editable/));
  await assert.rejects(
    rebake(await fromRows([[0]]), [{ put_piece: piece }]),
    refusal('invalid_edit', /not baked/),
  );
  await assert.rejects(reindex(world), refusal('invalid_argument', /withIndex/));
  for (const [options, cause] of [
    [{ grid: true }, /grid/],
    [{ editable: false }, /editable/],
  ] as const) {
    const navigation = await Navigation.bake(level, options);
    await assert.rejects(navigation.addPiece(bridge), refusal('invalid_edit', cause));
    navigation.update(0.1);
  }
});

test('a piece follows its object, as it moves, changes and hides', async () => {
  const { level, bridge } = river();
  const [navigation, holder] = [await Navigation.bake(level), new Group().add(bridge)];
  assert(!navigation.world.takesPieces);
  await navigation.addPiece(holder, { id: 'span' });
  const seen = [crossing(navigation)];
  const changes = [
    () => holder.translateZ(6),
    () => bridge.geometry.translate(0, 0, -3),
    () => (bridge.visible = false),
    () => (bridge.visible = true),
    () => navigation.world.reset(),
  ];
  for (const change of changes) {
    change();
    navigation.update(0.1);
    await navigation.rebaked();
    seen.push(crossing(navigation));
  }
  await navigation.removePiece('span');
  holder.translateZ(1);
  await navigation.rebaked();
  assert.deepEqual([...seen, crossing(navigation)], [0, 6, 3, 'none', 3, 3, 'none']);
});

test('what was baked with the level can be moved and removed, and leaves nothing behind', async () => {
  const { level, bridge } = river();
  const navigation = await Navigation.bake(level.add(bridge));
  await navigation.addPiece(bridge);
  bridge.translateZ(6);
  await navigation.rebaked();
  assert.deepEqual([crossing(navigation), idsOf(navigation)], [6, ['bridge', 'east', 'west']]);
  const fresh = await Navigation.bake(level, { editable: true });
  assert.deepEqual(navigation.world.findPath(ACROSS), fresh.world.findPath(ACROSS));

  await fresh.removePiece(bridge);
  assert.deepEqual([crossing(fresh), idsOf(fresh)], ['none', ['east', 'west']]);
  await assert.rejects(fresh.removePiece(bridge), refusal('invalid_argument', /no piece/));
  await assert.rejects(fresh.removePiece(level), refusal('invalid_edit', /walkable/));
});

test('a name that is taken replaces nothing, but an id does', async () => {
  const { level, bridge } = river();
  const navigation = await Navigation.bake(level);
  bridge.name = 'east';
  await navigation.addPiece(bridge);
  assert.deepEqual(idsOf(navigation), ['east', `object ${bridge.id}`, 'west']);
  await navigation.addPiece(bridge, { id: 'east' });
  assert.deepEqual([crossing(navigation), idsOf(navigation)], ['none', ['east', 'west']]);
  const add = (options: object) => navigation.addPiece(slab('', 0, 1, 1), options);
  await assert.rejects(add({ id: 'east' }), refusal('invalid_argument', /already/));
  await assert.rejects(add({ shape: 'box' }), refusal('invalid_argument', /"shape"/));
  await assert.rejects(
    navigation.addPiece(new Group()),
    refusal('invalid_argument', /no visible mesh/),
  );
});

test('calls that are not waited for take effect in turn', async () => {
  const { level, bridge } = river();
  const navigation = await Navigation.bake(level);
  const calls = [navigation.addPiece(bridge), navigation.removePiece(bridge)];
  await Promise.all(calls);
  assert.deepEqual(idsOf(navigation), ['east', 'west']);
  await Promise.all([
    navigation.addPiece(bridge),
    navigation.removePiece(bridge),
    navigation.addPiece(bridge),
  ]);
  assert.deepEqual(idsOf(navigation), ['bridge', 'east', 'west']);
});

test('obstacles, links and walking agents carry over the first piece', async () => {
  const { level, bridge } = river();
  const [navigation, walker] = [await Navigation.bake(level), new Group().translateX(-9)];
  navigation.addObstacle(slab('cart', -5, 1, 1).translateY(0.5));
  navigation.world.putLink({ id: 'hop', from: [-9, 0, 9], to: [-8, 0, 9] });
  const agent = navigation.addAgent(walker, { speed: 4, radius: 0.5 });
  agent.goTo(new Vector3(6, 0, 0));
  navigation.update(0.1);
  const { obstacles, links } = navigation.world.contents();
  await navigation.addPiece(bridge);
  for (let frame = 0; frame < 100; frame++) navigation.update(0.1);
  near(walker.position, [6, 0, 0]);
  const after = navigation.world.contents();
  assert.deepEqual([after.obstacles, after.links], [obstacles, links]);
});

test("a piece has the level's rules for areas and obstacles, unless it is given its own", async () => {
  const { level, bridge } = river();
  bridge.material = new MeshBasicMaterial({ name: 'wood' });
  const area = (_: Mesh, { name }: { name: string }) => (name === 'wood' ? 4 : 0);
  const navigation = await Navigation.bake(level, { area });
  await navigation.addPiece(bridge);
  assert.equal(navigation.world.findPath({ ...ACROSS, excluded_areas: [4] }).status, 'unreachable');
  assert.equal(crossing(navigation), 0);
  await navigation.addPiece(bridge, { obstacle: () => true });
  assert.equal(crossing(navigation), 'none');
});

test('a move that cannot be baked is thrown once, and the next one is followed', async () => {
  const { level, bridge } = river();
  const navigation = await Navigation.bake(level);
  await navigation.addPiece(bridge);
  bridge.position.z = 1e12;
  await assert.rejects(navigation.rebaked(), refusal('invalid_edit', /bridge/));
  await navigation.rebaked();
  assert.equal(crossing(navigation), 0);
  bridge.position.z = 6;
  await navigation.rebaked();
  assert.equal(crossing(navigation), 6);
});

test('`drop` and `jump` make links whose kind a route gives, and which follow pieces', async () => {
  const { level, east } = river();
  const navigation = await Navigation.bake(level, { drop: 2, jump: 1.5 });
  const kinds = (y: number) => {
    const route = navigation.findPath(new Vector3(-6, 0, 0), new Vector3(3, y, 0));
    return route.status === 'complete' ? route.links?.map(({ kind }) => kind) : route.status;
  };
  const seen = [kinds(0)];
  await navigation.addPiece(east.translateX(-3));
  seen.push(kinds(0));
  east.translateX(-1.5).translateY(-1.5);
  await navigation.rebaked();
  assert.deepEqual([...seen, kinds(-1.5)], ['unreachable', ['jump'], ['drop']]);
});
