// Crates and barriers as the engine's obstacles, so that a saved map gives them back.

import type { Obstacle, Point, Up } from 'wayfold';

export interface Crate {
  id: string;
  /** The middle of its base. */
  position: Point;
  side: number;
  height: number;
  /** While it moves: where it is going, and where it will go back to. */
  shuttle?: [Point, Point];
}

export interface Barrier {
  id: string;
  /** The nodes of the lane that it closes. */
  edge: [string, string];
}

export function obstacleOf({ id, position, side, height }: Crate, up: Up): Obstacle {
  const axis = up === 'z' ? 2 : 1;
  const center = position.with(axis, position[axis] + height / 2) as Point;
  return { id, box: { center, size: [side, side, side].with(axis, height) as Point } };
}

/** The crate that an obstacle was saved from, if it was. */
export function crateOf({ id, box, area, enabled }: Obstacle, up: Up): Crate | undefined {
  const axis = up === 'z' ? 2 : 1;
  if (!/^Crate \d+$/.test(id) || !box || box.yaw || area !== undefined) return undefined;
  const [side, depth] = box.size.toSpliced(axis, 1) as [number, number];
  const height = box.size[axis];
  const position = box.center.with(axis, box.center[axis] - height / 2) as Point;
  return side === depth && enabled !== false ? { id, position, side, height } : undefined;
}

/** The barrier that an obstacle was saved from, if it was. */
export function barrierOf(obstacle: Obstacle): Barrier | undefined {
  const { id, edge, one_way, cost, speed, enabled } = obstacle;
  const closes = !one_way && (cost ?? speed) === undefined && enabled !== false;
  return /^Barrier \d+$/.test(id) && edge && closes ? { id, edge } : undefined;
}
