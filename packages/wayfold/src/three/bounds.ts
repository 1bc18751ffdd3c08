// The boxes round an object's meshes, kept up to date without reading every vertex in every frame.

import { Box3, Matrix4, Vector3, type Object3D } from 'three';
import {
  drawsOf,
  presentParts,
  versionOf,
  vertexAt,
  vertexReader,
  type Draw,
  type Visibility,
} from './draws.js';
import { is } from './flags.js';

/** A box in a space of its own. */
export interface OrientedBox {
  box: Box3;
  /** Into world space. */
  matrix: Matrix4;
}

/** Matrices this close differ only by the rounding of an inverse. */
const ROUNDING = 1e-7;
const IDENTITY = new Matrix4();

export class TrackedBounds {
  readonly #object: Object3D;
  readonly #visibility: Visibility;
  /** The box round each draw, and the matrix into the space in which it was measured. */
  #measured = new Map<string, OrientedBox>();

  constructor(object: Object3D, visibility: Visibility) {
    this.#object = object;
    this.#visibility = presentParts(object, visibility);
  }

  /** A box for each instance, if the object itself has those; and under `undefined`, one for the rest. */
  boxes(): Map<number | undefined, OrientedBox> {
    const draws = drawsOf(this.#object, this.#visibility);
    const inverse = this.#object.matrixWorld.clone().invert();
    const boxes = new Map<number | undefined, OrientedBox>();
    const measured = new Map<string, OrientedBox>();
    let last: [Draw, OrientedBox] | undefined;
    for (const draw of draws) {
      const isOwn = draw.mesh === this.#object;
      if (!isOwn && inverse.determinant() === 0) continue;
      if (!last || !isOwn || !areAlike(draw, last[0])) {
        const local = isOwn ? IDENTITY : inverse.clone().multiply(draw.matrix);
        const key = keyOf(draw, isOwn);
        let part = measured.get(key) ?? this.#measured.get(key);
        if (!part || !isClose(part.matrix, local)) part = measure(draw, local);
        measured.set(key, part);
        last = [draw, part];
      }
      const instance = isOwn ? draw.instance : undefined;
      const box = boxes.get(instance)?.box.clone().union(last[1].box) ?? last[1].box;
      const matrix = instance === undefined ? this.#object.matrixWorld.clone() : draw.matrix;
      boxes.set(instance, { box, matrix });
    }
    this.#measured = measured;
    return boxes;
  }
}

function hasOwnPoses({ mesh }: Draw): boolean {
  return is('isInstancedMesh', mesh) && Boolean(mesh.morphTexture);
}

/** Whether two draws have the same vertices, as most instances do. */
function areAlike(a: Draw, b: Draw): boolean {
  return a.mesh === b.mesh && a.start === b.start && a.end === b.end && !hasOwnPoses(a);
}

/** It leaves out the pose of bones and morph targets, which would change in every frame. */
function keyOf(draw: Draw, isOwn: boolean): string {
  const { mesh, start, end } = draw;
  const instance = isOwn && !hasOwnPoses(draw) ? '' : draw.instance;
  return [mesh.id, mesh.geometry.id, versionOf(draw), start, end, instance].join();
}

function isClose(a: Matrix4, b: Matrix4): boolean {
  return a.elements.every((it, at) => Math.abs(it - (b.elements[at] ?? NaN)) <= ROUNDING);
}

function measure(draw: Draw, matrix: Matrix4): OrientedBox {
  const [box, point, read] = [new Box3(), new Vector3(), vertexReader(draw)];
  for (let corner = draw.start; corner < draw.end; corner++) {
    box.expandByPoint(read(vertexAt(draw, corner), point).applyMatrix4(matrix));
  }
  return { box, matrix };
}
