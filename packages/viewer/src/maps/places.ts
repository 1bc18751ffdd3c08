// Places as people type and read them.

import type { Place, Point } from 'wayfold';
import type { OpenMap } from './open-map.js';
import { toPoint } from './vectors.js';

const AXES = ['x', 'y', 'z'] as const;
/** The metres by which the engine moves an end aside, unless it is told otherwise. */
const SNAP = 1;
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

export function spellPlace(place: Place | undefined): string {
  if (typeof place !== 'object') return place ?? '';
  return place.map((it) => Number(it.toFixed(6))).join(', ');
}

/** What an empty field for a place shows. */
export function hintFor(map: OpenMap | undefined): string {
  return map?.geometry.kind === 'graph' ? 'Node id' : 'x, y, z';
}

/** Reads a node's id, or a point. Empty text is no place. It throws what is wrong, for people. */
export function readPlace(map: OpenMap | undefined, text: string): Place | undefined {
  const id = text.trim();
  if (!map || !id) return undefined;
  const known = map.idOf(id);
  if (known !== undefined) return known;
  if (map.geometry.kind === 'graph' && (!map.hasPositions || !/^[^,\s]*\d[,\s]/.test(id))) {
    throw new Error(`No node has the id “${id}”. The first is “${map.geometry.ids[0] ?? ''}”.`);
  }
  return readPoint(map, text);
}

/** Reads three numbers; or the two level ones, for a point on the lowest floor there. */
export function readPoint(map: OpenMap, text: string): Point {
  const { axes, unit } = map.layout;
  const { bounds } = map;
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
  if (words.length === 3) return point;
  // Beside the map it takes the height of the nearest ground, so that only the distance aside is blamed.
  const { extent } = map.layout;
  for (let aside = SNAP; aside < 4 * extent; aside *= 2) {
    const found = grounded(map, point, extent, aside);
    if (found) return found;
  }
  return point;
}

/** The point at the height of the ground that it snaps to, at most `reach` above or below it. */
export function grounded(
  { bare, layout }: OpenMap,
  point: Point,
  reach: number,
  aside = SNAP,
): Point | undefined {
  const [snap, up] = [{ above: reach, below: reach, aside }, layout.axes[2]];
  const snapped = () => {
    const stay = bare.findPath({ from: point, to: point, snap });
    return stay.status === 'complete' ? stay.points[0]?.[up] : undefined;
  };
  const under = bare.groundHeight(point, { snap });
  const height = under.status === 'ok' ? under.height : snapped();
  return height === undefined
    ? undefined
    : (point.with(up, layout.round([height, 0, 0])[0]) as Point);
}
