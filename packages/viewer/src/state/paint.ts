// Painting the cells of a grid.

import { ref } from 'vue';
import type { GridGeometry, Point } from 'wayfold';
import { carry, type Reading } from '../maps/carrying.js';
import { cellsAlong, cellsUnder, cornerOf } from '../maps/cells.js';
import type { OpenMap } from '../maps/open-map.js';
import { toPoint } from '../maps/vectors.js';
import { mudArea } from './areas.js';
import { edit, map, onReset, onRestore, resurvey } from './map.js';

/** Where two come to share a cell, the later one wins. */
export const BRUSHES = ['floor', 'mud', 'wall'] as const;
type Brush = (typeof BRUSHES)[number];

/** The brush grows by a cell on each side for this many cells across the grid. */
const CELLS_FOR_REACH = 200;

export const brush = ref<Brush>('wall');

/** All the paint so far, and the grid whose cells those are. */
let painted: { reading: Reading; grid: GridGeometry; cells: Map<number, Brush> } | undefined;

onReset(() => (painted = undefined));
// While the scene is baked as a mesh, the paint waits for the next grid.
onRestore((open) => {
  const { geometry } = open;
  if (!painted || geometry.kind !== 'grid') return;
  const { reading, grid, cells } = painted;
  const corner = (cell: number, far: number) => {
    const point = cornerOf(
      grid,
      (cell % grid.columns) + far,
      Math.floor(cell / grid.columns) + far,
    );
    return carry(toPoint(point), reading, open);
  };
  painted = undefined;
  for (const kind of BRUSHES) {
    const own = [...cells.keys()].filter((cell) => cells.get(cell) === kind);
    const under = own.flatMap((cell) => cellsUnder(geometry, corner(cell, 0), corner(cell, 1)));
    if (under.length > 0) paint(open, geometry, under, kind);
  }
  resurvey();
});

export function paintAlong(from: Point, to: Point): void {
  const open = map.value;
  if (open?.geometry.kind !== 'grid') return;
  const grid = open.geometry;
  const reach = Math.floor(Math.max(grid.columns, grid.rows) / CELLS_FOR_REACH);
  const { blocked, area } = lookOf(open, brush.value);
  const cells = cellsAlong(grid, from, to, reach).filter(
    (cell) => (grid.islands[cell] === -1) !== blocked || grid.areas[cell] !== area,
  );
  if (cells.length === 0) return;
  edit(() => {
    paint(open, grid, cells, brush.value);
    resurvey();
  });
}

function lookOf(open: OpenMap, kind: Brush) {
  return { blocked: kind === 'wall', area: kind === 'mud' ? mudArea(open) : 0 };
}

function paint(open: OpenMap, grid: GridGeometry, cells: number[], kind: Brush): void {
  open.world.putCells(cells, lookOf(open, kind));
  painted ??= { reading: open, grid, cells: new Map() };
  for (const cell of cells) painted.cells.set(cell, kind);
}
