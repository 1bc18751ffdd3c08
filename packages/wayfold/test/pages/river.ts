// Two banks, 4 m apart, and a bridge that is not yet in the level.

import { BoxGeometry, Group, Mesh, Vector3 } from 'three';
import type { Navigation } from 'wayfold/three';

/** Its top is at height 0. */
export function slab(name: string, x: number, width: number, depth: number): Mesh {
  return Object.assign(new Mesh(new BoxGeometry(width, 0.2, depth)), { name })
    .translateX(x)
    .translateY(-0.1);
}

export function river() {
  const [west, east] = [slab('west', -6, 8, 20), slab('east', 6, 8, 20)];
  return { level: new Group().add(west, east), east, bridge: slab('bridge', 0, 6, 2) };
}

/** How far along the river the route from bank to bank goes, to the nearest 3 m. */
export function crossing(navigation: Navigation): number | 'none' {
  const { status, points } = navigation.findPath(new Vector3(-6, 0, 0), new Vector3(6, 0, 0));
  if (status !== 'complete') return 'none';
  return 3 * Math.round(Math.max(...points.map(({ z }) => z)) / 3);
}
