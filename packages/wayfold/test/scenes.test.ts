// Which parts of a three.js scene are taken, for a level and for an obstacle.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { BoxGeometry, Group, Matrix4, Mesh, MeshBasicMaterial, type Object3D } from 'three';
import { CCDIKHelper } from 'three/addons/animation/CCDIKSolver.js';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import { Line2 } from 'three/addons/lines/Line2.js';
import { Wireframe } from 'three/addons/lines/Wireframe.js';
import { Sky } from 'three/addons/objects/Sky.js';
import { MapHelper, Navigation, trianglesOf, type MeshSelection } from 'wayfold/three';
import { batchOf, cube, morphed, skinned } from './meshes.js';
import { near, refusal } from './support.js';

const unseen = () => new MeshBasicMaterial({ visible: false });
const hall = () =>
  Navigation.fromNavMesh(new Mesh(new THREE.PlaneGeometry(40, 40).rotateX(-Math.PI / 2)));

/** The number of triangles, and the least and the greatest x. */
function extent(root: Object3D, options?: MeshSelection): number[] {
  const { positions, indices } = trianglesOf(root, options);
  const { min, max } = new THREE.Box3().setFromArray(positions);
  return [indices.length / 3, min.x, max.x];
}

/** The least and the greatest x of each obstacle. */
function spans(navigation: Navigation): number[] {
  navigation.update(0);
  return navigation.world.contents().obstacles.flatMap(({ box }) => {
    const [middle = NaN, width = NaN] = [box?.center[0], box?.size[0]];
    return [middle - width / 2, middle + width / 2];
  });
}

function farLod(): THREE.LOD {
  const lod = new THREE.LOD().addLevel(cube(0), 0).addLevel(cube(9), 50);
  const camera = new THREE.PerspectiveCamera().translateZ(100);
  camera.updateMatrixWorld();
  lod.update(camera);
  return lod;
}

/** Each is drawn as the cube from x = -0.5 to 0.5, whatever else it holds. */
const ONE_CUBE: Record<string, () => Object3D> = {
  'a hidden material': () => new Group().add(cube(0), cube(9, unseen())),
  'a hidden material with a child': () => cube(9, unseen()).add(cube(-9)),
  'another layer, with a child': () => {
    const other = cube(9).add(cube(-9));
    other.layers.set(1);
    return other;
  },
  'an LOD seen from afar': farLod,
  'a scale of 0': () => {
    const gone = cube(9);
    gone.scale.setScalar(0);
    return new Group().add(cube(0), gone);
  },
  'groups with a hidden material, with none, and past the draw range': () => {
    const shifts = [0, 3, 6, 9, 12];
    const { positions, indices } = trianglesOf(new Group().add(...shifts.map((x) => cube(x))));
    const geometry = new THREE.BufferGeometry()
      .setAttribute('position', new THREE.Float32BufferAttribute(Array.from(positions), 3))
      .setIndex(Array.from(indices));
    [0, 1, 2].forEach((material) => geometry.addGroup(36 * material, 36, material));
    geometry.addGroup(36 * 4, 36, 0);
    geometry.setDrawRange(0, 36 * 4);
    return new Mesh(geometry, [new MeshBasicMaterial(), unseen()]);
  },
  'spare room in a buffer': () => {
    const corners = new BoxGeometry().toNonIndexed().getAttribute('position').array;
    const position = new THREE.Float32BufferAttribute([...corners, NaN, NaN, NaN], 3);
    return new Mesh(new THREE.BufferGeometry().setAttribute('position', position));
  },
  'hidden and deleted instances of a batch': () => {
    const batch = batchOf([9, 6, 0]);
    batch.deleteInstance(0);
    batch.setVisibleAt(1, false);
    return batch;
  },
  'a morph target': () => morphed(-5, 5),
  'the morph target of an instance': () => {
    const model = morphed(-5, 5);
    const copies = new THREE.InstancedMesh(model.geometry, undefined, 1).translateX(-5);
    copies.setMorphAt(0, model);
    return copies;
  },
  'a bone that is elsewhere, and has not been updated': () => skinned(-5, 5).mesh,
  "three.js's gizmos, helpers and effects": () => {
    const [camera, level] = [new THREE.PerspectiveCamera(), new Group().add(cube(0))];
    const controls = new TransformControls(camera).attach(level.children[0] ?? level);
    return level.add(
      controls.getHelper(),
      new THREE.ArrowHelper(),
      new THREE.PlaneHelper(new THREE.Plane(), 50),
      new THREE.PointLightHelper(new THREE.PointLight(), 5),
      new THREE.HemisphereLightHelper(new THREE.HemisphereLight(), 5),
      new CCDIKHelper(skinned(0, 7).mesh, [{ target: 0, effector: 0, links: [] }]),
      new Line2(),
      new Wireframe(),
      new Sky().translateX(9),
    );
  },
};

for (const [name, make] of Object.entries(ONE_CUBE)) {
  test(`only what is drawn counts, with ${name}`, async () => {
    near(extent(new Group().add(make())), [12, -0.5, 0.5]);
    const navigation = await hall();
    navigation.addObstacle(new Group().add(make()));
    near(spans(navigation), [-0.5, 0.5]);
  });
}

test("the map's own helper is no part of a level", async () => {
  assert.deepEqual(trianglesOf(new MapHelper((await hall()).world)).indices, []);
});

test('`include` takes the place of `visible`, but an LOD is still at its finest', () => {
  const [lod, collider] = [farLod(), cube(4)];
  collider.visible = false;
  const level = new Group().add(lod, collider, cube(9, unseen()));
  near(extent(level, { include: () => true }), [24, -0.5, 4.5]);
  near(extent(level, { include: (it) => it.visible }), [12, -0.5, 0.5]);
  assert.deepEqual(
    lod.levels.map((it) => it.object.visible),
    [false, true],
  );
});

test('a collider that is asked for by itself counts, however it is hidden', async () => {
  const [navigation, collider] = [await hall(), cube(0, unseen())];
  collider.visible = false;
  collider.layers.set(3);
  navigation.addObstacle(collider);
  near(spans(navigation), [-0.5, 0.5]);
});

test("a mesh on another layer is noted, and taken with the camera's layers", async () => {
  const [floor, wall] = [new Mesh(new BoxGeometry(8, 0.1, 2)), new Mesh(new BoxGeometry(1, 6, 2))];
  wall.name = 'wall';
  wall.layers.set(2);
  const [level, { layers }] = [new Group().add(floor, wall), new THREE.Camera()];
  layers.enable(2);
  const cross = (it: Navigation) => it.findPath([-3, 0, 0], [3, 0, 0]).status;
  const [without, within] = [
    await Navigation.bake(level),
    await Navigation.bake(level, { layers }),
  ];
  assert.deepEqual([cross(without), cross(within)], ['complete', 'unreachable']);
  assert.match(without.notes.join(), /"wall".*`layers`/);
  assert.doesNotMatch(within.notes.join(), /layers/);
  await assert.rejects(Navigation.bake(new Group().add(wall)), refusal('invalid_map', /`layers`/));
});

test('a mesh that its shader places is refused by name, unless it is left out', () => {
  const grass = new Mesh(new THREE.InstancedBufferGeometry().copy(new BoxGeometry() as never));
  grass.name = 'grass';
  const level = new Group().add(cube(0), grass);
  assert.throws(() => trianglesOf(level), refusal('invalid_argument', /"grass".*`include`/));
  near(extent(level, { include: (it) => it !== grass }), [12, -0.5, 0.5]);
});

test('a matrix that is set by hand counts before the next frame', async () => {
  const [navigation, cart] = [await hall(), cube(0)];
  const carrier = new Group().add(cart);
  carrier.matrixAutoUpdate = false;
  navigation.addObstacle(cart);
  carrier.matrix.makeTranslation(5, 0, 0);
  near(spans(navigation), [4.5, 5.5]);
  carrier.matrix.makeTranslation(7, 0, 0);
  near(extent(cart), [12, 6.5, 7.5]);
});

test('an obstacle follows its parts as they move, change and hide, but takes on no rider', async () => {
  const [navigation, post, leaf] = [await hall(), cube(0), cube(1)];
  const gate = new Group().add(post, leaf);
  navigation.addObstacle(gate);
  leaf.position.x = 4;
  gate.add(cube(-9));
  near(spans(navigation), [-0.5, 4.5]);
  leaf.geometry.scale(3, 1, 1);
  near(spans(navigation), [-0.5, 5.5]);
  post.visible = false;
  near(spans(navigation), [2.5, 5.5]);
  leaf.visible = false;
  near(spans(navigation), []);
});

test('each instance of a batch is an obstacle, for as long as it is shown', async () => {
  const [navigation, batch] = [await hall(), batchOf([-4, 4])];
  navigation.addObstacle(batch, { id: 'crate' });
  near(spans(navigation), [-4.5, -3.5, 3.5, 4.5]);
  batch.setVisibleAt(0, false);
  batch.setMatrixAt(1, new Matrix4().makeTranslation(6, 0, 0));
  near(spans(navigation), [5.5, 6.5]);
  assert(navigation.world.hasObstacle('crate[1]'));
});
