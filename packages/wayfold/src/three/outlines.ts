// Links and obstacles as lines to draw. Each two points in a list are the ends of one line.

import { Vector3 } from 'three';
import type { Link, Obstacle, Place, Point, Up } from '../types.js';
import { toPoint, toVector, upVector } from './vectors.js';

/** Says where a place is: a point is itself, and a node is at its position. */
export type PointOf = (place: Place) => Point;

const CYLINDER_SIDES = 16;
/** A link whose ends are this near in plan view goes straight up, and has no sides. */
const UPRIGHT = 1e-3;

/** A link's line; or, if it has a width, the four sides of the band that it spans. */
export function linkOutline({ from, to, width = 0 }: Link, up: Up, pointOf: PointOf): Point[] {
  const [start, end] = [toVector(pointOf(from)), toVector(pointOf(to))];
  const side = upVector(up).cross(end.clone().sub(start));
  if (width === 0 || side.length() <= UPRIGHT) return [start, end].map(toPoint);
  side.setLength(width / 2);
  const left = [start, end].map((it) => it.clone().add(side));
  const right = [end, start].map((it) => it.clone().sub(side));
  return loop([...left, ...right]).map(toPoint);
}

/** The edges of a solid obstacle; the lane that one closes; or a post on a closed node. */
export function obstacleOutline(obstacle: Obstacle, up: Up, pointOf: PointOf): Point[] {
  const { box, cylinder, polygon, edge, node } = obstacle;
  const inPlan = (a: number, b: number) => new Vector3(a, up === 'z' ? b : 0, up === 'z' ? 0 : b);
  const around = (center: Point, ring: Vector3[], height: number) => {
    const middle = toVector(center);
    const heights = [middle[up] - height / 2, middle[up] + height / 2];
    return prism(
      ring.map((it) => it.add(middle)),
      heights,
      up,
    );
  };
  if (box) {
    const size = toVector(box.size);
    const [a, b] = [size.x / 2, (up === 'z' ? size.y : size.z) / 2];
    const corners = [inPlan(-a, -b), inPlan(a, -b), inPlan(a, b), inPlan(-a, b)];
    const turned = corners.map((it) => it.applyAxisAngle(upVector(up), box.yaw ?? 0));
    return around(box.center, turned, size[up]);
  }
  if (cylinder) {
    const rim = Array.from({ length: CYLINDER_SIDES }, (_, at) =>
      inPlan(cylinder.radius, 0).applyAxisAngle(upVector(up), (2 * Math.PI * at) / CYLINDER_SIDES),
    );
    return around(cylinder.center, rim, cylinder.height);
  }
  if (polygon) {
    const ring = polygon.points.map(([a, b]) => inPlan(a, b));
    return prism(ring, [polygon.bottom, polygon.top], up);
  }
  if (node === undefined) return edge?.map(pointOf) ?? [];
  return [pointOf(node), toPoint(toVector(pointOf(node)).add(upVector(up)))];
}

function prism(ring: Vector3[], heights: number[], up: Up): Point[] {
  const at = (corner: Vector3, height: number) => Object.assign(corner.clone(), { [up]: height });
  const rims = heights.flatMap((height) => loop(ring.map((it) => at(it, height))));
  const posts = ring.flatMap((corner) => heights.map((height) => at(corner, height)));
  return [...rims, ...posts].map(toPoint);
}

function loop(corners: Vector3[]): Vector3[] {
  return corners.flatMap((corner, at) => [corner, corners[(at + 1) % corners.length] ?? corner]);
}
