// The triangles of a tree of objects, as they are drawn.

import {
  Matrix4,
  Vector3,
  type BatchedMesh,
  type InstancedMesh,
  type Mesh,
  type Object3D,
} from 'three';
import type { Level } from '../bake/index.js';
import { WayfoldError } from '../error.js';

/** Which meshes of a scene count, and as what. */
export interface MeshSelection {
  /** Whether to take an object and all below it. The default takes those that are visible. */
  include?: (object: Object3D) => boolean;
  /** The area, from 0 to 255, of the floor that a mesh makes. */
  area?: (mesh: Mesh) => number | undefined;
  /** Whether a mesh is only in the way, and never floor. */
  obstacle?: (mesh: Mesh) => boolean;
}

/**
 * The triangles of every mesh in `root`, in world space, and facing as they do on screen.
 *
 * @example
 * const { world } = await bake(trianglesOf(level));
 */
export function trianglesOf(root: Object3D, options: MeshSelection = {}): Required<Level> {
  const [positions, indices]: [number[], number[]] = [[], []];
  const [areas, obstacle_only]: [number[], number[]] = [[], []];
  const vertex = new Vector3();
  for (const [mesh, matrix] of placements(root, options.include)) {
    const { index, drawRange } = mesh.geometry;
    const [first, count] = [positions.length / 3, mesh.geometry.getAttribute('position').count];
    for (let at = 0; at < count; at++) {
      mesh.getVertexPosition(at, vertex).applyMatrix4(matrix);
      positions.push(vertex.x, vertex.y, vertex.z);
    }
    const corner = (at: number) => first + (index ? index.getX(at) : at);
    // A mirror reverses the winding, which would turn floors into ceilings.
    const [second, third] = matrix.determinant() < 0 ? [2, 1] : [1, 2];
    const [area, isObstacle] = [options.area?.(mesh) ?? 0, options.obstacle?.(mesh) ?? false];
    const end = Math.min(index?.count ?? count, drawRange.start + drawRange.count);
    for (let at = drawRange.start; at + 2 < end; at += 3) {
      indices.push(corner(at), corner(at + second), corner(at + third));
      areas.push(area);
      obstacle_only.push(Number(isObstacle));
    }
  }
  return { positions, indices, areas, obstacle_only };
}

/** Each mesh with its matrix in world space; an instanced one, once for each instance. */
export function placements(
  root: Object3D,
  include = (object: Object3D) => object === root || object.visible,
): [Mesh, Matrix4][] {
  root.updateWorldMatrix(true, false);
  // Only this form also updates skinned meshes.
  root.updateMatrixWorld(true);
  const visit = (object: Object3D): [Mesh, Matrix4][] =>
    include(object) ? [...own(object), ...object.children.flatMap(visit)] : [];
  return visit(root);
}

function own(object: Object3D): [Mesh, Matrix4][] {
  if (!is('isMesh', object) || !object.geometry.hasAttribute('position')) return [];
  if (is('isBatchedMesh', object)) {
    const fault = `the BatchedMesh "${object.name}" cannot be read; leave it out with \`include\``;
    throw new WayfoldError('invalid_argument', fault);
  }
  if (!is('isInstancedMesh', object)) return [[object, object.matrixWorld]];
  return Array.from({ length: object.count }, (_, at) => {
    const matrix = new Matrix4();
    object.getMatrixAt(at, matrix);
    return [object, matrix.premultiply(object.matrixWorld)];
  });
}

interface Flagged {
  isMesh: Mesh;
  isBatchedMesh: BatchedMesh;
  isInstancedMesh: InstancedMesh;
}

/** These flags, unlike `instanceof`, hold across copies of three.js. */
function is<Flag extends keyof Flagged>(flag: Flag, object: Object3D): object is Flagged[Flag] {
  return flag in object;
}
