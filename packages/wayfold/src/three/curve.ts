// A route as a three.js curve.

import { CurvePath, LineCurve3, type Vector3, type Vector3Like } from 'three';
import { WayfoldError } from '../error.js';
import type { Point, Unreachable } from '../types.js';
import { toVector } from './vectors.js';

/** A route from a `World` or a `Navigation`, or any polyline as `{ points }`. */
export type RouteLike = { points: readonly (Vector3Like | Point)[] } | Unreachable;

export function vectorsOf(route: RouteLike): Vector3[] {
  return 'points' in route ? route.points.map(toVector) : [];
}

/**
 * It runs exactly through the route's points. For a round one, ask for a `smooth` route.
 *
 * @example
 * const curve = routeCurve(navigation.findPath(character.position, new Vector3(8, 0, 0)));
 * character.position.copy(curve.getPointAt(0.5));
 */
export function routeCurve(route: RouteLike): CurvePath<Vector3> {
  const [first, ...others] = vectorsOf(route);
  if (!first) throw new WayfoldError('invalid_argument', 'a route with no points has no curve');
  const curve = new CurvePath<Vector3>();
  let from = first;
  for (const to of others.length > 0 ? others : [first]) {
    curve.add(new LineCurve3(from, to));
    from = to;
  }
  return curve;
}
