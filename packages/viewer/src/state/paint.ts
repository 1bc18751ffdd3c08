// Painting the cells of a grid.

import { ref } from 'vue';
import type { Point } from 'wayfold';
import { cellsAlong, repaint } from '../maps/cells.js';
import { messageOf } from '../words.js';
import { failure, map, replaceWorld } from './map.js';
import { MUD } from './query.js';

const PAINTS = {
  wall: { blocked: true, area: 0 },
  mud: { blocked: false, area: MUD },
  floor: { blocked: false, area: 0 },
};

/** The brush grows by a cell on each side for this many cells across the grid. */
const CELLS_FOR_REACH = 200;

export const brush = ref<keyof typeof PAINTS>('wall');

export async function paintAlong(from: Point, to: Point): Promise<void> {
  const old = map.value;
  if (old?.geometry.kind !== 'grid') return;
  const [grid, paint] = [old.geometry, PAINTS[brush.value]];
  const reach = Math.floor(Math.max(grid.columns, grid.rows) / CELLS_FOR_REACH);
  const cells = cellsAlong(grid, from, to, reach).filter(
    (cell) => (grid.islands[cell] === -1) !== paint.blocked || grid.areas[cell] !== paint.area,
  );
  if (cells.length === 0) return;
  try {
    const world = await repaint(grid, old.report, cells, paint);
    if (map.value !== old) return;
    const { links, obstacles } = old.bare.contents();
    for (const link of links) world.putLink(link);
    for (const obstacle of obstacles) world.putObstacle(obstacle);
    replaceWorld(old, world);
  } catch (error) {
    failure.value = messageOf(error);
  }
}
