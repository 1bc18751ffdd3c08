// How large the agents on a map are.

import type { OpenMap } from './open-map.js';

/** What a person or a vehicle keeps from others. */
export function radiusOn({ geometry, layout }: OpenMap): number {
  return geometry.kind === 'graph' ? 0.45 * layout.unit : 0.25 * Math.min(layout.unit, 1);
}

/** The most of that which one can keep from walls, and still go wherever a route of the map does. */
export function clearanceOn(map: OpenMap): number {
  const { geometry, report } = map;
  const inCell = geometry.kind === 'grid' ? Math.min(radiusOn(map), geometry.cell_size / 2) : 0;
  return Math.max(report.agent.radius, inCell);
}
