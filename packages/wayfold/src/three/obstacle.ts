// An obstacle that keeps to an object.

import { Box3, Matrix4, Vector3, type Mesh, type Object3D } from 'three';
import { WayfoldError } from '../error.js';
import { refuseUnknown } from '../input.js';
import type { Obstacle, Up } from '../types.js';
import type { World } from '../world.js';
import { is, matricesOf, placements } from './triangles.js';
import { toPoint, upVector } from './vectors.js';

const SHAPES = ['box', 'cylinder'] as const;
type Shape = (typeof SHAPES)[number];

export interface ObstacleOptions {
  /** What the reason for a blocked route calls it. The default is its name, or else a number. */
  id?: string;
  /** An upright box that turns with the object, which is the default, or an upright cylinder. */
  shape?: Shape;
  /** Mark the floor as this area, in place of blocking it. */
  area?: number;
}

/**
 * It covers the meshes that its object had when it was added, wherever that object goes. An
 * `InstancedMesh` gets a shape for each instance, with the ids `tree[0]`, `tree[1]` and so on.
 */
export class TrackedObstacle {
  readonly #world: World;
  readonly #shape: Shape;
  readonly #area: number | undefined;
  /** Of the box round the meshes, in the object's own space. */
  readonly #corners: Vector3[];
  /** The matrix of each shape that has been put in the world, by its id. */
  readonly #placed = new Map<string, Matrix4>();

  /** @internal */
  constructor(
    world: World,
    readonly object: Object3D,
    readonly id: string,
    { shape = 'box', area, ...others }: Omit<ObstacleOptions, 'id'>,
  ) {
    refuseUnknown(others);
    if (!SHAPES.includes(shape)) {
      throw new WayfoldError(
        'invalid_argument',
        `shape is "${shape}", but must be "box" or "cylinder"`,
      );
    }
    this.#world = world;
    this.#shape = shape;
    this.#area = area;
    const { min, max } = ownBounds(object);
    const pick = (bit: number, axis: 'x' | 'y' | 'z') => (bit ? max : min)[axis];
    const corner = (at: number) =>
      new Vector3(pick(at & 1, 'x'), pick(at & 2, 'y'), pick(at & 4, 'z'));
    this.#corners = Array.from({ length: 8 }, (_, at) => corner(at));
    this.update();
  }

  /** @internal */
  update(): void {
    this.object.updateWorldMatrix(true, false);
    const idOf = (at: number) =>
      is('isInstancedMesh', this.object) ? `${this.id}[${at}]` : this.id;
    const shapes = matricesOf(this.object).map((matrix, at) => [idOf(at), matrix] as const);
    // A scale of 0 is the usual way to hide an instance.
    this.#show(new Map(shapes.filter(([, matrix]) => matrix.getMaxScaleOnAxis() !== 0)));
  }

  /** @internal */
  clear(): void {
    this.#show(new Map());
  }

  #show(shapes: Map<string, Matrix4>): void {
    const world = this.#world;
    for (const id of this.#placed.keys()) {
      const isThere = world.hasObstacle(id);
      if (isThere && !shapes.has(id)) world.removeObstacle(id);
      if (!isThere || !shapes.has(id)) this.#placed.delete(id);
    }
    for (const [id, matrix] of shapes) {
      if (this.#placed.get(id)?.equals(matrix)) continue;
      const shape = enclose(this.#corners, matrix, world.up, this.#shape);
      world.putObstacle({ id, area: this.#area, ...shape });
      this.#placed.set(id, matrix.clone());
    }
  }
}

function ownBounds(object: Object3D): Box3 {
  const meshes = placements(object);
  const [bounds, vertex] = [new Box3(), new Vector3()];
  const inverse = object.matrixWorld.clone().invert();
  const parts: [Mesh, Matrix4][] = is('isInstancedMesh', object)
    ? [[object, object.matrixWorld]]
    : meshes;
  for (const [mesh, matrix] of parts) {
    const local = inverse.clone().multiply(matrix);
    for (let at = mesh.geometry.getAttribute('position').count; at-- > 0;) {
      bounds.expandByPoint(mesh.getVertexPosition(at, vertex).applyMatrix4(local));
    }
  }
  if (bounds.isEmpty() || inverse.determinant() === 0) {
    const fault = `the obstacle "${object.name}" has no visible mesh, or a scale of 0`;
    throw new WayfoldError('invalid_argument', fault);
  }
  return bounds;
}

/** A flat object, such as a plane, is made this thick. */
const THINNEST = 1e-3;

/** The upright shape round a box that may be tilted. */
function enclose(corners: Vector3[], matrix: Matrix4, up: Up, shape: Shape): Omit<Obstacle, 'id'> {
  const upward = upVector(up);
  const axis = (at: number) => new Vector3().setFromMatrixColumn(matrix, at).normalize();
  const tilt = (direction: Vector3) => Math.abs(direction.dot(upward));
  const level = [axis(1), axis(2)].reduce(
    (best, it) => (tilt(it) < tilt(best) - 1e-9 ? it : best),
    axis(0),
  );
  const yaw = Math.atan2(up === 'z' ? level.y : -level.z, level.x);
  const unturned = corners.map((it) =>
    it.clone().applyMatrix4(matrix).applyAxisAngle(upward, -yaw),
  );
  const box = new Box3().setFromPoints(unturned);
  const center = toPoint(box.getCenter(new Vector3()).applyAxisAngle(upward, yaw));
  const size = box.getSize(new Vector3()).clampScalar(THINNEST, Infinity);
  if (shape === 'box') return { box: { center, size: toPoint(size), yaw } };
  const [height, depth] = up === 'z' ? [size.z, size.y] : [size.y, size.z];
  return { cylinder: { center, radius: Math.max(size.x, depth) / 2, height } };
}
