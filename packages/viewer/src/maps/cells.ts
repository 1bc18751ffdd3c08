// The cells of a grid, and where they are.

import type { Vector3 } from 'three';
import type { GridGeometry, Point } from 'wayfold';
import { toVector } from './vectors.js';

export function cornerOf(grid: GridGeometry, column: number, row: number): Vector3 {
  return toVector(grid.origin)
    .addScaledVector(toVector(grid.column_step), column)
    .addScaledVector(toVector(grid.row_step), row);
}

/** The column and the row of a point, with their fractions. It undoes `cornerOf`. */
export function placeOn(grid: GridGeometry, point: Point | Vector3): [number, number] {
  const offset = toVector(point).sub(toVector(grid.origin));
  const along = (step: Point) => offset.dot(toVector(step)) / grid.cell_size ** 2;
  return [along(grid.column_step), along(grid.row_step)];
}

/** The cells that a square brush covers on its way from one point to another. */
export function cellsAlong(grid: GridGeometry, from: Point, to: Point, reach: number): number[] {
  const cells = new Set<number>();
  const [start, end] = [toVector(from), toVector(to)];
  const steps = Math.ceil((2 * start.distanceTo(end)) / grid.cell_size);
  const count = Math.min(Math.max(steps, 1), 4 * (grid.columns + grid.rows));
  for (let step = 0; step <= count; step++) {
    const [column, row] = placeOn(grid, start.clone().lerp(end, step / count));
    const [left, low] = [Math.floor(column) - reach, Math.floor(row) - reach];
    const side = 2 * reach + 1;
    for (const cell of cellsIn(grid, [left, left + side], [low, low + side])) cells.add(cell);
  }
  return [...cells];
}

/** The cells that the box between two opposite corners overlaps. */
export function cellsUnder(grid: GridGeometry, corner: Point, opposite: Point): number[] {
  const [a, b] = [placeOn(grid, corner), placeOn(grid, opposite)];
  const span = (axis: 0 | 1): [number, number] => [
    Math.floor(Math.min(a[axis], b[axis]) + TOUCHING),
    Math.ceil(Math.max(a[axis], b[axis]) - TOUCHING),
  ];
  return [...cellsIn(grid, span(0), span(1))];
}

/** A box that reaches only this share of the way into a cell does so by rounding. */
const TOUCHING = 1e-3;

/** Each span is from the first to before the last, and may pass the grid's edge. */
function* cellsIn(grid: GridGeometry, columns: [number, number], rows: [number, number]) {
  const [left, right] = [Math.max(columns[0], 0), Math.min(columns[1], grid.columns)];
  for (let row = Math.max(rows[0], 0); row < Math.min(rows[1], grid.rows); row++) {
    for (let column = left; column < right; column++) yield row * grid.columns + column;
  }
}
