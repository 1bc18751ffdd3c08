// Where a map lies and how large it is, and the way between its axes and those of the stage.

import { Box3, Vector3 } from 'three';
import type { Geometry, Point, Up } from 'wayfold';
import { cornerOf } from './cells.js';
import { toPoint, toVector } from './vectors.js';

/** On the stage Y is up, and the map stands on the origin, where 32-bit floats are exact enough. */
export class Layout {
  /** The longest side of the bounds. */
  readonly extent: number;
  /** A metre, unless the map is so large or small that people and crates would be lost on it. */
  readonly unit: number;
  /** The two level axes, and then the one that points up, as indices of a point. */
  readonly axes: [0, 1, 2] | [0, 2, 1];
  readonly #origin: Vector3;

  constructor(
    readonly up: Up,
    /** In the map's axes. */
    readonly bounds: Box3,
  ) {
    this.extent = Math.max(...bounds.getSize(new Vector3())) || 1;
    this.unit = Math.max(this.extent / 60, Math.min(1, this.extent / 10));
    this.axes = up === 'z' ? [0, 1, 2] : [0, 2, 1];
    this.#origin = bounds.getCenter(new Vector3()).setComponent(this.axes[2], bounds.min[up]);
  }

  /** Whether a map with these bounds is near enough to be shown in this one's place. */
  holds(bounds: Box3): boolean {
    return this.bounds
      .clone()
      .expandByScalar(0.1 * this.extent)
      .containsBox(bounds);
  }

  toStage(point: Point | Vector3): Vector3 {
    return this.turn(toVector(point).sub(this.#origin));
  }

  /** A direction of the map's, on the stage. */
  turn(direction: Point | Vector3): Vector3 {
    const { x, y, z } = toVector(direction);
    return this.up === 'z' ? new Vector3(x, z, -y) : new Vector3(x, y, z);
  }

  toMap({ x, y, z }: Vector3): Point {
    const turned = this.up === 'z' ? new Vector3(x, -z, y) : new Vector3(x, y, z);
    return toPoint(turned.add(this.#origin));
  }

  get stageBounds(): Box3 {
    return new Box3().setFromPoints(
      [this.bounds.min, this.bounds.max].map((it) => this.toStage(it)),
    );
  }

  /** Without the digits that a click cannot mean. */
  round(point: Point): Point {
    const digits = this.unit < 1 ? 4 : 2;
    return point.map((it) => Number(it.toFixed(digits)) + 0) as Point;
  }
}

export function boundsOf(geometry: Geometry, up: Up): Box3 {
  if (geometry.kind === 'navmesh') return new Box3().setFromArray(geometry.triangles);
  if (geometry.kind === 'graph') {
    return new Box3()
      .setFromArray(geometry.positions)
      .union(new Box3().setFromArray(geometry.bends));
  }
  const { columns, rows, heights, islands } = geometry;
  const corners = [0, columns].flatMap((x) => [0, rows].map((y) => cornerOf(geometry, x, y)));
  const bounds = new Box3().setFromPoints(corners);
  const floors = heights.filter((_, cell) => islands[cell] !== -1);
  if (floors.length === 0) return bounds;
  bounds.min[up] = floors.reduce((a, b) => Math.min(a, b));
  bounds.max[up] = floors.reduce((a, b) => Math.max(a, b));
  return bounds;
}
