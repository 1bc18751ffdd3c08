// Lines that have the same width on the screen at any distance.

import { BufferGeometry, LineBasicMaterial, LineSegments, type Vector3 } from 'three';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';

export interface Pen {
  color: number;
  /** In pixels. */
  width: number;
  opacity?: number;
  /** Whether it is seen through what is in front of it. */
  xRay?: boolean;
  /** Higher ones are drawn over lower ones. */
  order?: number;
}

const materials = new WeakMap<Pen, LineMaterial>();

/** `ends` has two points for each line. */
export function strokes(pen: Pen, ends: Vector3[]): LineSegments2 {
  const { color, width, opacity = 1, xRay = false, order = 1 } = pen;
  const look = { color, opacity, transparent: true, depthTest: !xRay, depthWrite: false };
  const material =
    materials.get(pen) ?? new LineMaterial({ ...look, linewidth: width, clipping: true });
  materials.set(pen, material);
  const geometry = new LineSegmentsGeometry().setPositions(ends.flatMap((it) => it.toArray()));
  const lines = new LineSegments2(geometry, material);
  [lines.renderOrder, lines.visible] = [order, ends.length > 0];
  return lines;
}

/** One pixel wide, and cheap enough for a whole map. */
export function hairlines(color: number, opacity: number, ends: Vector3[]): LineSegments {
  const material = new LineBasicMaterial({ color, opacity, transparent: true, depthWrite: false });
  return new LineSegments(new BufferGeometry().setFromPoints(ends), material);
}

/** The ends of the lines that join points in turn. */
export function joined(points: Vector3[]): Vector3[] {
  return points.slice(1).flatMap((point, at) => [points[at] ?? point, point]);
}
