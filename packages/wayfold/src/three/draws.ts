// What the renderer would draw of a tree of objects, from close by and in every direction.

import { Layers, Matrix4, Mesh } from 'three';
import type { BatchedMesh, InstancedMesh, Material, Object3D, Vector3 } from 'three';
import { WayfoldError } from '../error.js';
import { is, isSurface, isVisualAid } from './flags.js';
import { refreshMatrix, refreshTree } from './matrices.js';

/** Which objects of a scene count. */
export interface Visibility {
  /**
   * Whether to take an object and all below it, in place of its `visible`. The object that is
   * passed in is taken by default, even if it is hidden.
   */
  include?: (object: Object3D) => boolean;
  /** The `layers` of the camera. The default is layer 0 alone, as on a new camera. */
  layers?: Layers;
}

/** A run of one mesh's corners, with one material, in one place. */
export interface Draw {
  mesh: Mesh;
  material: Material;
  /** Into world space. */
  matrix: Matrix4;
  start: number;
  /** A whole number of triangles from `start`. */
  end: number;
  /** Its number in an instanced or a batched mesh. */
  instance?: number;
}

type Run = Pick<Draw, 'material' | 'start' | 'end'>;

const FIRST_LAYER = new Layers();

/** `onOtherLayer` hears of each mesh that is left out for its layers alone. */
export function drawsOf(
  root: Object3D,
  { include = (object) => object === root || object.visible, layers = FIRST_LAYER }: Visibility,
  onOtherLayer?: (mesh: Mesh) => void,
): Draw[] {
  refreshTree(root);
  const draws: Draw[] = [];
  const visit = (object: Object3D): void => {
    if (isVisualAid(object) || !include(object)) return;
    if (isSurface(object)) {
      const runs = runsOf(object, object === root);
      // An object's layers, unlike its `visible`, say nothing of its children.
      if (object !== root && !object.layers.test(layers)) {
        if (runs.length > 0) onOtherLayer?.(object);
      } else {
        for (const draw of place(object, runs)) draws.push(draw);
      }
    }
    forChildren(object, visit);
  };
  visit(root);
  // A scale of 0 is the usual way to hide an instance.
  return draws.filter(({ matrix }) => matrix.getMaxScaleOnAxis() !== 0);
}

/** What is put on `root` later, such as a rider or a label, is no part of it. */
export function presentParts(root: Object3D, { include, layers }: Visibility): Visibility {
  const members = new Set<Object3D>();
  root.traverse((it) => members.add(it));
  return {
    layers,
    include: (it) => members.has(it) && (include?.(it) ?? (it === root || it.visible)),
  };
}

/** Of an LOD's levels it visits only the finest, shown as it is when the camera is near. */
function forChildren(object: Object3D, visit: (child: Object3D) => void): void {
  const levels = is('isLOD', object) && object.levels.length > 1 ? object.levels : [];
  for (const child of object.children) {
    const level = levels.findIndex((it) => it.object === child);
    if (level === -1) visit(child);
    if (level !== 0) continue;
    const { visible } = child;
    child.visible = true;
    try {
      visit(child);
    } finally {
      child.visible = visible;
    }
  }
}

/** A mesh that is asked for by itself and shows nothing is a collider, and is taken whole. */
function runsOf({ geometry, material }: Mesh, isRoot: boolean): Run[] {
  const { drawRange, groups, index } = geometry;
  const corners = (index ?? geometry.getAttribute('position')).count;
  const materials = [material].flat();
  const isCollider = isRoot && !materials.some((it) => it.visible);
  const parts = Array.isArray(material) ? groups : [{ start: 0, count: Infinity }];
  return parts.flatMap((part) => {
    const material = materials['materialIndex' in part ? (part.materialIndex ?? 0) : 0];
    const start = Math.max(0, part.start, drawRange.start);
    const last = Math.min(corners, part.start + part.count, drawRange.start + drawRange.count);
    const end = last - ((last - start) % 3);
    return material && (material.visible || isCollider) && start < end
      ? [{ material, start, end }]
      : [];
  });
}

function place(mesh: Mesh, runs: Run[]): Draw[] {
  if (is('isBatchedMesh', mesh)) return runs.slice(0, 1).flatMap((it) => batch(mesh, it.material));
  if (is('isInstancedMesh', mesh)) return runs.flatMap((run) => instances(mesh, run));
  const isPlacedByShader =
    'isInstancedBufferGeometry' in mesh.geometry ||
    'isImpostor' in mesh ||
    (mesh.count > 1 && 'isNodeMaterial' in mesh.material);
  if (isPlacedByShader && runs.length > 0) throw unreadable(mesh, 'is placed by its own shader');
  return runs.map(({ material, start, end }) => ({
    mesh,
    material,
    matrix: mesh.matrixWorld,
    start,
    end,
  }));
}

function instances(mesh: InstancedMesh, { material, start, end }: Run): Draw[] {
  const draws: Draw[] = [];
  for (let instance = 0; instance < Math.min(mesh.count, mesh.instanceMatrix.count); instance++) {
    draws.push({ mesh, material, matrix: matrixOf(mesh, instance), start, end, instance });
  }
  return draws;
}

function batch(mesh: BatchedMesh, material: Material): Draw[] {
  if (!('getGeometryRangeAt' in (mesh as object) && 'instanceCount' in (mesh as object))) {
    throw unreadable(mesh, 'is batched by a three.js that is too old to list its instances');
  }
  const draws: Draw[] = [];
  for (let instance = 0, left = mesh.instanceCount; left > 0; instance++) {
    const range = rangeOf(mesh, instance);
    if (range) left--;
    if (range && mesh.getVisibleAt(instance)) {
      const { start, count } = range;
      const end = start + count - (count % 3);
      draws.push({ mesh, material, matrix: matrixOf(mesh, instance), start, end, instance });
    }
    if (instance >= mesh.maxInstanceCount) break;
  }
  return draws;
}

/** A deleted instance has none, and the only way to tell is to ask. */
function rangeOf(mesh: BatchedMesh, instance: number): { start: number; count: number } | null {
  try {
    return mesh.getGeometryRangeAt(mesh.getGeometryIdAt(instance));
  } catch {
    return null;
  }
}

function matrixOf(mesh: InstancedMesh | BatchedMesh, instance: number): Matrix4 {
  const matrix = new Matrix4();
  mesh.getMatrixAt(instance, matrix);
  return matrix.premultiply(mesh.matrixWorld);
}

function unreadable(mesh: Mesh, cause: string): WayfoldError {
  const fault = `the mesh "${mesh.name}" ${cause}, and cannot be read; leave it out with \`include\``;
  return new WayfoldError('invalid_argument', fault);
}

/** It rises when a draw's vertices are marked as changed. */
export function versionOf({ mesh }: Draw): number {
  const position = mesh.geometry.getAttribute('position');
  return ('data' in position ? position.data : position).version;
}

/** The number of the vertex at one of a draw's corners. */
export function vertexAt({ mesh }: Draw, corner: number): number {
  return mesh.geometry.index?.getX(corner) ?? corner;
}

/** Reads a draw's vertices in its mesh's own space, morphed and skinned. */
export function vertexReader({ mesh, instance }: Draw): (vertex: number, to: Vector3) => Vector3 {
  let posed = mesh;
  // Its bones may be anywhere in the scene.
  if (is('isSkinnedMesh', mesh)) mesh.skeleton.bones.forEach(refreshMatrix);
  if (is('isInstancedMesh', mesh) && mesh.morphTexture && instance !== undefined) {
    posed = new Mesh(mesh.geometry, mesh.material);
    mesh.getMorphAt(instance, posed);
  }
  return (vertex, to) => posed.getVertexPosition(vertex, to);
}
