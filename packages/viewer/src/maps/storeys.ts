// Finds a map's storeys: the heights at which much of its level ground lies.

import { Triangle, Vector3 } from 'three';
import type { Geometry } from 'wayfold';
import type { Layout } from './layout.js';
import { vectorAt } from './vectors.js';

const LEAST_HEIGHT = 2;
const LEAST_SHARE = 0.04;
const BAND = 0.25;
/** A storey begins this far below its floor, so that the floor's slab belongs to it. */
const SLAB = 0.6;

export function storeysOf(geometry: Geometry, layout: Layout): number[] {
  const bands = new Map<number, number>();
  let total = 0;
  for (const [height, ground] of floorsOf(geometry, layout)) {
    const band = Math.round(height / BAND) * BAND;
    bands.set(band, (bands.get(band) ?? 0) + ground);
    total += ground;
  }
  const storeys: number[] = [];
  for (const [height, ground] of [...bands].sort((a, b) => b[1] - a[1])) {
    const isApart = storeys.every((other) => Math.abs(other - height) >= LEAST_HEIGHT);
    if (isApart && ground >= LEAST_SHARE * total) storeys.push(height);
  }
  return storeys.sort((a, b) => a - b);
}

/** The heights between which a storey lies. Without one, all of them. */
export function rangeOf(storeys: number[], storey: number | undefined): [number, number] {
  if (storey === undefined) return [-Infinity, Infinity];
  const bottom = storey === 0 ? -Infinity : (storeys[storey] ?? 0);
  return [bottom - SLAB, (storeys[storey + 1] ?? Infinity) - SLAB];
}

/** A grid has one floor in each cell, so nothing on it is hidden. */
function* floorsOf(geometry: Geometry, layout: Layout): Iterable<[number, number]> {
  if (geometry.kind === 'grid') return;
  const points = geometry.kind === 'graph' ? geometry.positions : geometry.triangles;
  const at = (index: number) => layout.toStage(vectorAt(points, index));
  const normal = new Vector3();
  for (let index = 0; index < points.length / 3; index++) {
    if (geometry.kind === 'graph') yield [at(index).y, 1];
    else if (index % 3 === 0) {
      const triangle = new Triangle(at(index), at(index + 1), at(index + 2));
      if (Math.abs(triangle.getNormal(normal).y) > 0.98) yield [triangle.a.y, triangle.getArea()];
    }
  }
}
