// The cells of a grid: where they are, and a grid with some of them changed.

import type { Vector3 } from 'three';
import { fromRows, type GridGeometry, type Point, type Report, type World } from 'wayfold';
import { toVector } from './vectors.js';

export interface Cell {
  blocked: boolean;
  area: number;
}

export function cornerOf(grid: GridGeometry, column: number, row: number): Vector3 {
  return toVector(grid.origin)
    .addScaledVector(toVector(grid.column_step), column)
    .addScaledVector(toVector(grid.row_step), row);
}

/** The cells that a square brush covers on its way from one point to another. */
export function cellsAlong(grid: GridGeometry, from: Point, to: Point, reach: number): number[] {
  const cells = new Set<number>();
  const [start, end] = [toVector(from), toVector(to)];
  const steps = Math.ceil((2 * start.distanceTo(end)) / grid.cell_size);
  const count = Math.min(Math.max(steps, 1), 4 * (grid.columns + grid.rows));
  for (let step = 0; step <= count; step++) {
    const offset = start
      .clone()
      .lerp(end, step / count)
      .sub(toVector(grid.origin));
    const span = (axis: Point, size: number) => {
      const middle = Math.floor(offset.dot(toVector(axis)) / grid.cell_size ** 2);
      const all = Array.from({ length: 2 * reach + 1 }, (_, at) => middle - reach + at);
      return all.filter((it) => it >= 0 && it < size);
    };
    for (const row of span(grid.row_step, grid.rows)) {
      for (const column of span(grid.column_step, grid.columns))
        cells.add(row * grid.columns + column);
    }
  }
  return [...cells];
}

/** A map cannot change, so painting makes another. */
export function repaint(
  grid: GridGeometry,
  { up, agent }: Report,
  cells: number[],
  paint: Cell,
): Promise<World> {
  const { columns, rows, cell_size, origin, yaw } = grid;
  const blocked = new Uint8Array(grid.islands.map((island) => Number(island === -1)));
  const areas = grid.areas.slice();
  for (const cell of cells) [blocked[cell], areas[cell]] = [Number(paint.blocked), paint.area];
  const split = (all: Uint8Array | Float64Array) =>
    Array.from({ length: rows }, (_, row) => all.subarray(row * columns, (row + 1) * columns));
  const base = toVector(origin)[up];
  const isLevel = grid.heights.every((height) => height === base);
  return fromRows(split(blocked), {
    up,
    cell_size,
    origin,
    yaw,
    areas: split(areas),
    heights: isLevel ? undefined : split(grid.heights.map((height) => height - base)),
    agent_radius: agent.radius,
    agent_height: agent.height,
  });
}
