// The boxes round an object's meshes, kept up to date without reading every vertex in every frame.

import { Box3, Matrix4, Vector3, type Object3D } from 'three';
import { drawsOf, vertexAt, vertexReader, type Draw, type Visibility } from './draws.js';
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

  constructor(object: Object3D, { include, layers }: Visibility) {
    // What is put on it later, such as a rider or a label, is no part of it.
    const members = new Set<Object3D>();
    object.traverse((it) => members.add(it));
    this.#object = object;
    this.#visibility = {
      layers,
      include: (it) => members.has(it) && (include?.(it) ?? (it === object || it.visible)),
    };
  }

  /** A box for each instance, if the object itself has those; and under `undefined`, one for the rest. */
  boxes(): Map<number | undefined, OrientedBox> {
    const draws = drawsOf(this.#object, this.#visibility);
    const inverse = this.#object.matrixWorld.clone().invert();
    const boxes = new Map<number | undefined, OrientedBox>();
    const measured = new Map<string, OrientedBox>();
    for (const draw of draws) {
      const isOwnSpace = draw.mesh === this.#object;
      const instance = isOwnSpace ? draw.instance : undefined;
      if (!isOwnSpace && inverse.determinant() === 0) continue;
      const local = isOwnSpace ? IDENTITY : inverse.clone().multiply(draw.matrix);
      const key = keyOf(draw, isOwnSpace);
      let part = measured.get(key) ?? this.#measured.get(key);
      if (!part || !isClose(part.matrix, local)) part = measure(draw, local);
      measured.set(key, part);
      const matrix = isOwnSpace ? draw.matrix : this.#object.matrixWorld;
      const whole = boxes.get(instance) ?? { box: new Box3(), matrix: matrix.clone() };
      whole.box.union(part.box);
      boxes.set(instance, whole);
    }
    this.#measured = measured;
    return boxes;
  }
}

/** It leaves out the pose of bones and morph targets, which would change in every frame. */
function keyOf({ mesh, start, end, instance }: Draw, isOwnSpace: boolean): string {
  const position = mesh.geometry.getAttribute('position');
  const { version } = 'data' in position ? position.data : position;
  const isAlike = isOwnSpace && !(is('isInstancedMesh', mesh) && mesh.morphTexture);
  return [mesh.id, mesh.geometry.id, version, start, end, isAlike ? '' : instance].join();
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
