// The engine's points and arrays, as three.js's vectors.

import { Vector3 } from 'three';
import type { Point } from 'wayfold';

/** It is always a new one. */
export function toVector(point: Point | Vector3): Vector3 {
  return new Vector3(...point);
}

export function vectorAt(numbers: ArrayLike<number>, index: number): Vector3 {
  return new Vector3().fromArray(numbers, 3 * index);
}

export function toPoint({ x, y, z }: Vector3): Point {
  return [x, y, z];
}
