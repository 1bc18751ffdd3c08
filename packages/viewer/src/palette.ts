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
} as const;

const GROUND = { navmesh: 0x8ad6ca, grid: 0xece6d8, graph: 0x5f6e8a };

/** Steps of the golden ratio keep any number of hues apart. */
function hue(start: number, number: number): number {
  return new Color().setHSL(start + 0.618 * number, 0.55, 0.66, 'srgb').getHex();
}

export function islandColor(island: number): number {
  return hue(0.46, island);
}

export function areaColor(kind: keyof typeof GROUND, area: number): number {
  return area === 0 ? GROUND[kind] : hue(0.495, area);
}

export function css(color: number): string {
  return `#${color.toString(16).padStart(6, '0')}`;
}
