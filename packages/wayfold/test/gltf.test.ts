// A scene gives the same answers through three.js as it does as a glTF file.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { BoxGeometry, Group, Matrix4, Mesh, MeshStandardMaterial, type Object3D } from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { Point, World } from 'wayfold';
import { importFile } from 'wayfold/bake';
import { Navigation } from 'wayfold/three';
import { cube, morphed, skinned } from './meshes.js';
import { near } from './support.js';

/** As much of it as the exporter uses. Node has none. */
class FileReader {
  result?: ArrayBuffer;
  onloadend?: () => void;

  readAsArrayBuffer(blob: Blob): void {
    void blob.arrayBuffer().then((result) => {
      this.result = result;
      this.onloadend?.();
    });
  }
}
Object.assign(globalThis, { FileReader });

const named = (name: string) => new MeshStandardMaterial({ name });

/** Each stands between x = -1 and 1, on the way from -4 to 4. */
const PROPS: Record<string, () => Object3D> = {
  'nested and mirrored': () => {
    const inner = new Group().add(cube(0.25)).rotateY(0.5);
    inner.scale.set(-1, 2, 1);
    return new Group().add(inner);
  },
  instanced: () => {
    const copies = new THREE.InstancedMesh(new BoxGeometry(), undefined, 2);
    copies.setMatrixAt(0, new Matrix4().makeTranslation(0, 0, -0.5));
    copies.setMatrixAt(1, new Matrix4().makeScale(-1, 1, 1).setPosition(0.25, 0, 0.5));
    return copies;
  },
  'with areas by material': () => {
    const sides = ['a', 'b', 'Area_3.001', 'c', 'd', 'e'].map(named);
    return new Mesh(new BoxGeometry(2, 0.125, 2), sides).translateY(-0.4375);
  },
  morphed: () => morphed(3, -3),
  skinned: () => {
    const { mesh, bone } = skinned(3, -3);
    return new Group().add(mesh, bone);
  },
};

/** The costs of some routes across the floor. Area 3 is dear. */
function costs(world: World): number[] {
  return [-1, -0.25, 0, 0.5, 1].map((z) => {
    const [from, to]: [Point, Point] = [
      [-4, -0.5, z],
      [4, -0.5, 0],
    ];
    const route = world.findPath({ from, to, area_costs: { 3: 5 } });
    assert(route.status === 'complete', JSON.stringify(route));
    return route.cost;
  });
}

for (const [name, make] of Object.entries(PROPS)) {
  test(`a prop that is ${name} is baked alike from a scene, its file, and that loaded`, async () => {
    const hidden = new Mesh(new BoxGeometry(1, 3, 20)).translateX(2);
    hidden.visible = false;
    const floor = new Mesh(new BoxGeometry(10, 1, 6)).translateY(-1);
    const level = new Group().add(floor, hidden, make());
    const expected = costs((await Navigation.bake(level)).world);
    assert((expected[2] ?? 0) > 8.05, 'the prop is not in the way');

    const bytes = (await new GLTFExporter().parseAsync(level, { binary: true })) as ArrayBuffer;
    near(costs((await importFile({ name: 'level.glb', bytes })).world), expected, 1e-4);
    const { scene } = await new GLTFLoader().parseAsync(bytes, '');
    near(costs((await Navigation.bake(scene)).world), expected, 1e-4);
  });
}
