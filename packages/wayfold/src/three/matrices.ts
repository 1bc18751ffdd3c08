// World matrices as the next frame will have them.

import type { Object3D } from 'three';

/**
 * Brings the world matrices of `object` and its ancestors up to date. `updateWorldMatrix` alone would
 * miss a matrix that was set by hand, which the renderer does not.
 */
export function refreshMatrix(object: Object3D): void {
  if (object.parent) refreshMatrix(object.parent);
  object.matrixWorldNeedsUpdate = true;
  object.updateWorldMatrix(false, false);
}

/** The same, and for all below it. */
export function refreshTree(root: Object3D): void {
  if (root.parent) refreshMatrix(root.parent);
  // Only this form also updates skinned meshes.
  root.updateMatrixWorld(true);
}
