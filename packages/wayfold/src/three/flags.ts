// Telling the kinds of object apart. Flags, unlike `instanceof`, hold across copies of three.js.

import type { BatchedMesh, InstancedMesh, LOD, Mesh, Object3D, SkinnedMesh } from 'three';

interface Flagged {
  isBatchedMesh: BatchedMesh;
  isInstancedMesh: InstancedMesh;
  isLOD: LOD;
  isMesh: Mesh;
  isSkinnedMesh: SkinnedMesh;
}

export function is<Flag extends keyof Flagged>(
  flag: Flag,
  object: Object3D,
): object is Flagged[Flag] {
  return flag in object;
}

/** The keys by which three.js's own gizmos, skies and other effects are known. */
const AIDS = [
  'isTransformControls',
  'isTransformControlsRoot',
  'isViewHelper',
  'isWayfoldHelper',
  // `CSMHelper` and `CCDIKHelper` have no flag, and a minifier renames their classes.
  'cascadePlanes',
  'effectorSphereMaterial',
  'isLensflare',
  'isLensflareMesh',
  'isShadowMesh',
  'isSky',
  'isSkyMesh',
];

/** Whether an object and all below it are drawn only for the eye, and stand in nobody's way. */
export function isVisualAid(object: Object3D): boolean {
  return /Helper(WebGL)?$/.test(object.type) || AIDS.some((key) => key in object);
}

/** Whether it is a mesh with faces. three.js draws thick lines and splats as meshes too. */
export function isSurface(object: Object3D): object is Mesh {
  return (
    is('isMesh', object) &&
    object.geometry.hasAttribute('position') &&
    !('isLineSegmentsGeometry' in object.geometry || 'isGaussianSplat' in object)
  );
}
