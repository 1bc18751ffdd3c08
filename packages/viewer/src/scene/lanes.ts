// A graph's lanes, as lines on the stage.

import { Line3, Vector3 } from 'three';
import type { Point } from 'wayfold';
import type { Layout } from '../maps/layout.js';

/** The straight parts of the lane through `points`. */
export function segmentsOf(points: Point[], layout: Layout): Line3[] {
  const line = points.map((point) => layout.toStage(point));
  return line.slice(1).map((end, at) => new Line3(line[at], end));
}

export function lengthOf(segments: Line3[]): number {
  return segments.reduce((sum, segment) => sum + segment.distance(), 0);
}

export interface Halves {
  before: Line3[];
  after: Line3[];
  middle: Vector3;
  /** The lane's direction at its middle. */
  heading: Vector3;
}

/** A lane, cut at the middle of its length. */
export function halve(segments: Line3[]): Halves {
  let left = lengthOf(segments) / 2;
  const past = segments.findIndex((segment) => (left -= segment.distance()) <= 0);
  const cut = segments.at(past) ?? new Line3();
  const heading = cut.delta(new Vector3()).normalize();
  const middle = cut.end.clone().addScaledVector(heading, left);
  return {
    before: [...segments.slice(0, past), new Line3(cut.start, middle)],
    after: [new Line3(middle, cut.end), ...segments.slice(past + 1)],
    middle,
    heading,
  };
}
