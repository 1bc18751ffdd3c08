// Measuring and dividing a route's line.

import type { FoundRoute, Point } from 'wayfold';
import type { OpenMap } from './open-map.js';
import { toPoint, toVector } from './vectors.js';

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

export function lengthOf(points: Point[]): number {
  return points.reduce((sum, point, at) => sum + distance(points[at - 1] ?? point, point), 0);
}

function between(a: Point, b: Point, share: number): Point {
  return toPoint(toVector(a).lerp(toVector(b), share));
}

/** The line up to `length` along it, and the line from there on. */
export function cut(points: Point[], length: number): [Point[], Point[]] {
  let left = length;
  for (const [at, point] of points.entries()) {
    const before = points[at - 1] ?? point;
    const step = distance(before, point);
    if (left < step) {
      const middle = between(before, point, left / step);
      return [
        [...points.slice(0, at), middle],
        [middle, ...points.slice(at)],
      ];
    }
    left -= step;
  }
  return [points, points.slice(-1)];
}

/** What a route passes, in turn: nodes, corners or, if it `keepsToCells`, every cell. */
export function nodesOf(map: OpenMap, route: FoundRoute, keepsToCells: boolean): Point[] {
  const { geometry } = map;
  if (!map.hasPositions) return route.nodes?.map((id) => map.pointOf(id)) ?? [];
  if (geometry.kind !== 'grid' || !keepsToCells) return route.points;
  return route.points.flatMap((point, at) => {
    const before = route.points[at - 1];
    if (!before || route.links?.some((link) => link.point === at - 1)) return [point];
    const step = toVector(point).sub(toVector(before));
    const along = [geometry.column_step, geometry.row_step].map((it) => step.dot(toVector(it)));
    const cells = Math.round(Math.max(...along.map(Math.abs)) / geometry.cell_size ** 2) || 1;
    return Array.from({ length: cells }, (_, cell) => between(before, point, (cell + 1) / cells));
  });
}
