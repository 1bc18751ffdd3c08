// The triangles of a scene that was baked from a file, as plain clay to see the map against.

import {
  BufferGeometry,
  Float32BufferAttribute,
  LoadingManager,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
} from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { trianglesOf } from 'wayfold/three';
import { UNDER_GROUND } from '../scene/shapes.js';
import type { FileSettings } from './source.js';

const CLAY = new MeshLambertMaterial({ color: 0xe4dfd3, flatShading: true, ...UNDER_GROUND });

/** `format` is the one that the engine found. It throws if three.js cannot read the file. */
export async function readLevel(
  file: File,
  others: File[],
  format: string,
  { scale = 1, mirror_x }: FileSettings,
): Promise<Object3D> {
  if (!/gltf|obj/i.test(format)) throw new Error(`three.js does not read ${format}`);
  const root = /gltf/i.test(format)
    ? await readGltf(file, others)
    : new OBJLoader().parse(await file.text());
  root.scale.set(mirror_x ? -scale : scale, scale, scale);
  const { positions, indices } = trianglesOf(root);
  const corners = Array.from(positions);
  if (corners.length === 0 || !corners.every(Number.isFinite)) throw new Error('no triangles');
  const geometry = new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(corners, 3))
    .setIndex(Array.from(indices));
  const level = new Mesh(geometry, CLAY);
  geometry.computeVertexNormals();
  // It casts no shadow, since a ceiling that is not drawn would darken all under it.
  level.receiveShadow = true;
  // Clicks go through roofs and walls, to the map.
  level.raycast = () => undefined;
  return level;
}

async function readGltf(file: File, others: File[]): Promise<Object3D> {
  const addresses = new Map(others.map((it) => [it.name, URL.createObjectURL(it)]));
  // Whatever address the file names, only what was opened with it is read.
  const manager = new LoadingManager().setURLModifier((address) => {
    if (address.startsWith('data:')) return address;
    return addresses.get(decodeURIComponent(address.split('/').at(-1) ?? '')) ?? 'data:,';
  });
  const loader = new GLTFLoader(manager).register(() => ({
    name: 'clay',
    loadMaterial: () => Promise.resolve(CLAY),
  }));
  try {
    return (await loader.parseAsync(await file.arrayBuffer(), '')).scene;
  } finally {
    addresses.forEach((address) => URL.revokeObjectURL(address));
  }
}
