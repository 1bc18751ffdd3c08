// Puts points of the map on the stage, on the ground as it is drawn.

import { Vector3 } from 'three';
import type { Point } from 'wayfold';
import { layout, lift } from './ground.js';

/** `above` is in metres. */
export function onGround(point: Point, above = 0): Vector3 {
  const placed = layout.value?.toStage(point) ?? new Vector3();
  return placed.setY(placed.y + lift.value + above);
}
