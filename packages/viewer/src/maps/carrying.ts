// Where a place on a map is once its file has been read with other settings.

import type { Geometry, Point, Report } from 'wayfold';
import { cornerOf, placeOn } from './cells.js';
import type { FileSettings } from './source.js';
import { toPoint } from './vectors.js';

/** One reading of a file. */
export interface Reading {
  settings: FileSettings;
  geometry: Geometry;
  report: Report;
}

export function isPlacedAlike(a: FileSettings, b: FileSettings): boolean {
  return (['up', 'scale', 'mirror_x', 'cell_size'] as const).every((key) => a[key] === b[key]);
}

export function carry(point: Point, from: Reading, to: Reading): Point {
  if (isPlacedAlike(from.settings, to.settings)) return point;
  const isMirrored = from.settings.mirror_x !== to.settings.mirror_x;
  const [old, now] = [from.geometry, to.geometry];
  if (old.kind === 'grid' && now.kind === 'grid' && !from.report.bake) {
    const [column, row] = placeOn(old, point);
    const across = isMirrored ? 1 - column / old.columns : column / old.columns;
    const moved = cornerOf(now, across * now.columns, (row / old.rows) * now.rows);
    const up = from.report.up === 'z' ? 2 : 1;
    moved[to.report.up] += point[up] - old.origin[up];
    return toPoint(moved);
  }
  const scale = (to.settings.scale ?? 1) / (from.settings.scale ?? 1);
  const [x, y, z] = point.map((it) => it * scale) as Point;
  // A mesh keeps its file's axes, while a graph's plan is laid on whichever two are level.
  const isLaidAnew = old.kind === 'graph' && from.report.up !== to.report.up;
  return [isMirrored ? -x : x, isLaidAnew ? z : y, isLaidAnew ? y : z];
}
