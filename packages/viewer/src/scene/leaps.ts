// Drops and jumps, as arcs side by side.

import type { Point } from 'wayfold';
import type { Layout } from '../maps/layout.js';
import { toPoint, toVector } from '../maps/vectors.js';

/** In units of the layout. */
const APART = 0.6;
const PARTS = 8;
/** An arc rises by this share of its length. */
const RISE = 0.25;

/** The ends of the lines of the arcs over a link, which has this outline. */
export function arcsOf(outline: Point[], { up, unit }: Layout): Point[] {
  const corners = outline.filter((_, at) => outline.length === 2 || at % 2 === 0).map(toVector);
  const [from, to, farTo = to, farFrom = from] = corners;
  if (!from || !to || !farTo || !farFrom) return [];
  const count = Math.ceil(from.distanceTo(farFrom) / (APART * unit)) || 1;
  return Array.from({ length: 2 * PARTS * count }, (_, end) => {
    const across = (Math.floor(end / (2 * PARTS)) + 0.5) / count;
    const along = Math.ceil((end % (2 * PARTS)) / 2) / PARTS;
    const point = from.clone().lerp(farFrom, across).lerp(to.clone().lerp(farTo, across), along);
    point[up] += 4 * RISE * from.distanceTo(to) * along * (1 - along);
    return toPoint(point);
  });
}
