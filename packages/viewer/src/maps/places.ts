// Places as people type and read them.

import type { Place, Point } from 'wayfold';
import type { OpenMap } from './open-map.js';
import { toPoint } from './vectors.js';

const AXES = ['x', 'y', 'z'] as const;
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

export function spellPlace(place: Place | undefined): string {
  return typeof place === 'object' ? place.join(', ') : (place ?? '');
}

/** Reads a node's id, or a point. It throws what is wrong, for people. */
export function readPlace(map: OpenMap, text: string): Place {
  const id = text.trim();
  const known = map.idOf(id);
  if (known !== undefined) return known;
  if (map.geometry.kind === 'graph' && (!map.hasPositions || !/^[^,\s]*\d[,\s]/.test(id))) {
    throw new Error(`No node has the id “${id}”. The first is “${map.geometry.ids[0] ?? ''}”.`);
  }
  return readPoint(map, text);
}

/** Reads three numbers; or the two level ones, for a point on the lowest floor there. */
export function readPoint(map: OpenMap, text: string): Point {
  const { axes, bounds, unit } = map.layout;
  const words = text
    .replaceAll('−', '-')
    .split(/[\s,;()[\]]+/)
    .filter(Boolean);
  if (words.length < 2 || words.length > 3 || !words.every((word) => NUMBER.test(word))) {
    throw new Error(`Type three numbers, “x, y, z”, or two, “x, ${AXES[axes[1]]}”.`);
  }
  const point = toPoint(bounds.min);
  const given = words.length === 3 ? ([0, 1, 2] as const) : ([axes[0], axes[1]] as const);
  given.forEach((axis, at) => {
    const [name, value] = [AXES[axis], Number(words[at])];
    const [low, high] = [bounds.min[name], bounds.max[name]];
    const margin = (axis === axes[2] ? 2 : 1) * Math.max(unit, 1);
    if (value < low - margin || value > high + margin) {
      const [from, to] = map.layout.round([low, high, 0]);
      const range = from === to ? `lies at ${name} = ${from}` : `runs from ${from} to ${to}`;
      throw new Error(`${name} is ${words[at] ?? ''}, but the map ${range}.`);
    }
    point[axis] = value;
  });
  return words.length === 3 ? point : grounded(map, point, map.layout.extent);
}

/** The point at the height of the nearest ground that is at most `reach` above or below it. */
export function grounded(map: OpenMap, point: Point, reach: number): Point {
  const answer = map.bare.groundHeight(point, { snap: { above: reach, below: reach } });
  if (answer.status !== 'ok') return point;
  const up = map.layout.axes[2];
  return point.with(up, map.layout.round([answer.height, 0, 0])[0]) as Point;
}
