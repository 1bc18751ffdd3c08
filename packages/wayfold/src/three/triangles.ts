// The triangles of a tree of objects, as they are drawn.

import {
  BackSide,
  DoubleSide,
  Matrix4,
  Triangle,
  Vector3,
  type InstancedMesh,
  type Mesh,
  type Object3D,
  type Side,
} from 'three';
import type { Level } from '../bake/index.js';
import { WayfoldError } from '../error.js';
import type { Up } from '../types.js';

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
 * The triangles of every mesh in `root`, in world space, and facing as they do on screen. A mesh that
 * is drawn on both sides and has nothing facing up, such as a plane, is turned over.
 *
 * @example
 * const { world } = await bake(trianglesOf(level));
 */
export function trianglesOf(
  root: Object3D,
  options: MeshSelection & { up?: Up } = {},
): Required<Level> {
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
    const isReversed = matrix.determinant() < 0 !== isDrawnOn(BackSide, mesh);
    const [second, third] = isReversed ? [2, 1] : [1, 2];
    const end = Math.min(index?.count ?? count, drawRange.start + drawRange.count);
    const corners: number[] = [];
    for (let at = drawRange.start; at + 2 < end; at += 3) {
      corners.push(corner(at), corner(at + second), corner(at + third));
    }
    if (isDrawnOn(DoubleSide, mesh) && !anyFacesUp(positions, corners, options.up))
      corners.reverse();
    for (const it of corners) indices.push(it);
    const [area, isObstacle] = [options.area?.(mesh) ?? 0, options.obstacle?.(mesh) ?? false];
    for (let left = corners.length; left > 0; left -= 3) {
      areas.push(area);
      obstacle_only.push(Number(isObstacle));
    }
  }
  return { positions, indices, areas, obstacle_only };
}

function isDrawnOn(side: Side, mesh: Mesh): boolean {
  return [mesh.material].flat().every((material) => material.side === side);
}

function anyFacesUp(positions: number[], corners: number[], up: Up = 'y'): boolean {
  const [triangle, normal] = [new Triangle(), new Vector3()];
  const points = [triangle.a, triangle.b, triangle.c];
  return corners.some((corner, at) => {
    points[at % 3]?.fromArray(positions, 3 * corner);
    return at % 3 === 2 && triangle.getNormal(normal)[up] > 0.01;
  });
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
  // three.js draws a thick line as a mesh.
  if ('isLineSegments2' in object || 'isWayfoldHelper' in object) return [];
  if ('isBatchedMesh' in object || 'isInstancedBufferGeometry' in object.geometry) {
    const fault = `the mesh "${object.name}" is batched, or is instanced by its own shader, and cannot be read; leave it out with \`include\``;
    throw new WayfoldError('invalid_argument', fault);
  }
  return matricesOf(object).map((matrix) => [object, matrix]);
}

/** An object's matrix in world space, or those of its instances. */
export function matricesOf(object: Object3D): Matrix4[] {
  if (!is('isInstancedMesh', object)) return [object.matrixWorld];
  return Array.from({ length: object.count }, (_, at) => {
    const matrix = new Matrix4();
    object.getMatrixAt(at, matrix);
    return matrix.premultiply(object.matrixWorld);
  });
}

interface Flagged {
  isMesh: Mesh;
  isInstancedMesh: InstancedMesh;
}

/** These flags, unlike `instanceof`, hold across copies of three.js. */
export function is<Flag extends keyof Flagged>(
  flag: Flag,
  object: Object3D,
): object is Flagged[Flag] {
  return flag in object;
}
