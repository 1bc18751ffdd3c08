// Between three.js's vectors and the engine's points.

import { Vector3, type Vector3Like } from 'three';
import type { Place, Point, Up } from '../types.js';

/** A position, or on a graph also a node's id. */
export type PlaceLike = Vector3Like | Place;

export function toPoint(position: Vector3Like | Point): Point {
  return Array.isArray(position) ? position : [position.x, position.y, position.z];
}

export function toVector(position: Vector3Like | Point): Vector3 {
  return new Vector3(...toPoint(position));
}

export function toPlace(place: PlaceLike): Place {
  return typeof place === 'string' ? place : toPoint(place);
}

export function upVector(up: Up): Vector3 {
  return up === 'z' ? new Vector3(0, 0, 1) : new Vector3(0, 1, 0);
}
