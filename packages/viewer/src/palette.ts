// The colours that the scene and its legends share.

import { Color } from 'three';

export const COLORS = {
  route: 0xff5a36,
  trail: 0x33415c,
  open: 0x3ecf8e,
  closed: 0x7d9cf5,
  obstacle: 0xffb930,
  fault: 0xe5304c,
  seam: 0xc026d3,
  link: 0x2563eb,
  crowd: 0x8b4df0,
  load: 0x12b5cb,
  wall: 0x64748b,
  mud: 0x54432f,
  barred: 0xf0525f,
} as const;

const GROUND = { navmesh: 0x8ad6ca, grid: 0xece6d8, graph: 0x5f6e8a };

/** From near to far. */
export const DISTANCES = [0x1fbf75, 0xb8e04a, 0xffd84d, 0xf08a4b, 0x9b3f8f];

/** Steps of the golden ratio keep any number of hues apart. */
function share(start: number, number: number): number {
  return (start + 0.618 * number) % 1;
}

function tint(hue: number): number {
  return new Color().setHSL(hue, 0.55, 0.66, 'srgb').getHex();
}

export function islandColor(island: number): number {
  return tint(share(0.46, island));
}

/** No area gets a hue from red to yellow, which wood and crates have. */
export function areaColor(kind: keyof typeof GROUND, area: number): number {
  return area === 0 ? GROUND[kind] : tint(0.2 + 0.75 * share(0.29, area));
}

/** `far` is from 0 to 1. */
export function distanceColor(far: number): Color {
  const along = far * (DISTANCES.length - 1);
  const [from, to] = [Math.floor(along), Math.ceil(along)].map((at) => new Color(DISTANCES[at]));
  return new Color(from).lerp(new Color(to), along % 1);
}

export function css(color: number): string {
  return `#${color.toString(16).padStart(6, '0')}`;
}
