// An obstacle that keeps to an object.

import { Matrix4, Vector3, type Object3D } from 'three';
import { WayfoldError } from '../error.js';
import { refuseUnknown } from '../input.js';
import type { Obstacle, Up } from '../types.js';
import type { LiveWorld } from '../worlds/live.js';
import { TrackedBounds, type OrientedBox } from './bounds.js';
import type { Visibility } from './draws.js';
import { is } from './flags.js';
import { toPoint, upVector } from './vectors.js';

const SHAPES = ['box', 'cylinder'] as const;
type Shape = (typeof SHAPES)[number];

export interface ObstacleOptions extends Visibility {
  /** What the reason for a blocked route calls it. The default is its name, or else a number. */
  id?: string;
  /** An upright box that turns with the object, which is the default, or an upright cylinder. */
  shape?: Shape;
  /** Mark the floor as this area, in place of blocking it. */
  area?: number;
}

/**
 * It covers what is drawn of the meshes that its object had when it was added, wherever they go. An
 * instanced or batched mesh gets a shape for each instance, with the ids `tree[0]`, `tree[1]` and so on.
 */
export class TrackedObstacle {
  readonly #world: LiveWorld;
  readonly #shape: Shape;
  readonly #area: number | undefined;
  readonly #bounds: TrackedBounds;
  /** What each shape that has been put in the world encloses, by its id. */
  readonly #placed = new Map<string, OrientedBox>();
  #enabled = true;

  /** @internal */
  constructor(
    world: LiveWorld,
    readonly object: Object3D,
    readonly id: string,
    { shape = 'box', area, include, layers, ...others }: Omit<ObstacleOptions, 'id'>,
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
    this.#bounds = new TrackedBounds(object, { include, layers });
    this.update();
    // Instances may all be hidden at first, and shown later.
    if (this.#placed.size === 0 && !is('isInstancedMesh', object) && !is('isBatchedMesh', object)) {
      const fault = `the obstacle "${object.name}" has no visible mesh, or a scale of 0`;
      throw new WayfoldError('invalid_argument', fault);
    }
  }

  /** While this is false it has no effect, like a door that stands open. */
  get enabled(): boolean {
    return this.#enabled;
  }

  set enabled(enabled: boolean) {
    this.#enabled = enabled;
    for (const id of this.#placed.keys()) {
      if (this.#world.hasObstacle(id)) this.#world.switchObstacle(id, enabled);
    }
  }

  /** @internal */
  update(): void {
    const shapes = new Map<string, OrientedBox>();
    for (const [instance, box] of this.#bounds.boxes()) {
      shapes.set(instance === undefined ? this.id : `${this.id}[${instance}]`, box);
    }
    this.#show(shapes);
  }

  /** @internal */
  clear(): void {
    this.#show(new Map());
  }

  #show(shapes: Map<string, OrientedBox>): void {
    const world = this.#world;
    for (const id of this.#placed.keys()) {
      const isThere = world.hasObstacle(id);
      if (isThere && !shapes.has(id)) world.removeObstacle(id);
      if (!isThere || !shapes.has(id)) this.#placed.delete(id);
    }
    for (const [id, bounds] of shapes) {
      const old = this.#placed.get(id);
      if (old?.matrix.equals(bounds.matrix) && old.box.equals(bounds.box)) continue;
      const shape = enclose(bounds, world.up, this.#shape);
      world.putObstacle({ id, area: this.#area, enabled: this.#enabled, ...shape });
      this.#placed.set(id, bounds);
    }
  }
}

/** A flat object, such as a plane, is made this thick. */
const THINNEST = 1e-3;

/** The upright shape round a box that may be tilted. */
function enclose({ box: own, matrix }: OrientedBox, up: Up, shape: Shape): Omit<Obstacle, 'id'> {
  const upward = upVector(up);
  const axis = (at: number) => new Vector3().setFromMatrixColumn(matrix, at).normalize();
  const tilt = (direction: Vector3) => Math.abs(direction.dot(upward));
  const level = [axis(1), axis(2)].reduce(
    (best, it) => (tilt(it) < tilt(best) - 1e-9 ? it : best),
    axis(0),
  );
  const yaw = Math.atan2(up === 'z' ? level.y : -level.z, level.x);
  const unturn = new Matrix4().makeRotationAxis(upward, -yaw);
  const box = own.clone().applyMatrix4(unturn.multiply(matrix));
  const center = toPoint(box.getCenter(new Vector3()).applyAxisAngle(upward, yaw));
  const size = box.getSize(new Vector3()).clampScalar(THINNEST, Infinity);
  if (shape === 'box') return { box: { center, size: toPoint(size), yaw } };
  const [height, depth] = up === 'z' ? [size.z, size.y] : [size.y, size.z];
  return { cylinder: { center, radius: Math.max(size.x, depth) / 2, height } };
}
