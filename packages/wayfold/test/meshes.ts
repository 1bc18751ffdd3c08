// Cubes of 1 m, put on the x axis in each way that three.js has.

import * as THREE from 'three';
import { BoxGeometry, type Material } from 'three';

export function cube(x: number, material?: Material): THREE.Mesh {
  return new THREE.Mesh(new BoxGeometry(), material).translateX(x);
}

export function batchOf(places: number[]): THREE.BatchedMesh {
  const batch = new THREE.BatchedMesh(places.length + 2, 200, 400, new THREE.MeshBasicMaterial());
  batch.addGeometry(new BoxGeometry(30, 30, 30));
  const geometry = batch.addGeometry(new BoxGeometry());
  for (const x of places) {
    batch.setMatrixAt(batch.addInstance(geometry), new THREE.Matrix4().makeTranslation(x, 0, 0));
  }
  return batch;
}

/** It is drawn at `x + shift`. */
export function morphed(x: number, shift: number): THREE.Mesh {
  const geometry = new BoxGeometry();
  const target = new BoxGeometry().translate(2 * shift, 0, 0);
  geometry.morphAttributes.position = [target.getAttribute('position')];
  const mesh = new THREE.Mesh(geometry).translateX(x);
  mesh.morphTargetInfluences = [0.5];
  return mesh;
}

/** It is drawn at `x + shift`. The bone is not its child. */
export function skinned(x: number, shift: number): { mesh: THREE.SkinnedMesh; bone: THREE.Bone } {
  const [geometry, bone] = [new BoxGeometry().translate(x, 0, 0), new THREE.Bone()];
  const weights = Array.from({ length: 4 * 24 }, (_, at) => Number(at % 4 === 0));
  geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(new Uint16Array(4 * 24), 4));
  geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(weights, 4));
  const mesh = new THREE.SkinnedMesh(geometry);
  mesh.bind(new THREE.Skeleton([bone]));
  return { mesh, bone: bone.translateX(shift) };
}
