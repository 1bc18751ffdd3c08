// The drawing of a graph: lanes, with an arrow on each that is one-way.

import { DoubleSide, Mesh, MeshBasicMaterial, Vector3 } from 'three';
import { edgePoints, type GraphGeometry } from 'wayfold';
import type { Layout } from '../maps/layout.js';
import { vectorAt } from '../maps/vectors.js';
import type { Drawing } from './ground.js';
import { halve, lengthOf, segmentsOf } from './lanes.js';
import { Sheet } from './shapes.js';
import { hairlines } from './strokes.js';
import type { Swatches } from './swatches.js';

/** A graph with more edges is drawn as thin lines. */
const MOST_DETAILED = 5000;
const UP = new Vector3(0, 1, 0);

/** A node's colour covers the near half of each of its lanes, so a search is seen to flow along them. */
export function drawGraph(graph: GraphGeometry, layout: Layout, swatches: Swatches): Drawing {
  const nodes = graph.ids.map((_, node) => layout.toStage(vectorAt(graph.positions, node)));
  const edges = Array.from(graph.bidirectional, (isTwoWay, at) => {
    const [from = 0, to = 0] = graph.edges.subarray(2 * at);
    return { from, to, isTwoWay, segments: segmentsOf(edgePoints(graph, at), layout) };
  });
  const [surface, paint] = [new Sheet(), new Sheet()];
  if (edges.length > MOST_DETAILED) {
    nodes.forEach((it, node) => surface.add(disc(it, layout.extent / 600, 4), swatches.uvOf(node)));
    return {
      surface,
      marks: [
        hairlines(
          0xaab8d0,
          0.3,
          edges.flatMap(({ segments }) => segments.flatMap(({ start, end }) => [start, end])),
        ),
      ],
    };
  }

  const lengths = edges
    .map(({ segments }) => lengthOf(segments))
    .filter(Boolean)
    .sort((a, b) => a - b);
  const short = lengths[Math.floor(lengths.length / 10)] ?? Infinity;
  const half = Math.min(
    0.5 * short,
    layout.extent / (edges.length > 100 && short > 1.5 ? 140 : 80),
  );
  nodes.forEach((center, node) => {
    surface.add(disc(center, half, 16), swatches.uvOf(node));
    paint.add(disc(center, 0.14 * half, 8));
  });
  const at = (base: Vector3, heading: Vector3, forward: number, right: number) =>
    base
      .clone()
      .addScaledVector(heading, forward * half)
      .addScaledVector(heading.clone().cross(UP), right * half);
  for (const { from, to, isTwoWay, segments } of edges) {
    const { before, after, middle, heading } = halve(segments);
    for (const [parts, node] of [
      [before, from],
      [after, to],
    ] as const) {
      parts.forEach(({ start, end }, index) => {
        const own = end.clone().sub(start).normalize();
        surface.add(
          [at(start, own, 0, -1), at(start, own, 0, 1), at(end, own, 0, 1), at(end, own, 0, -1)],
          swatches.uvOf(node),
        );
        // It fills the wedge that a bend leaves open.
        if (index > 0) surface.add(disc(start, half, 12), swatches.uvOf(node));
      });
    }
    if (isTwoWay) continue;
    for (const side of [-0.52, 0.52]) {
      paint.add([
        at(middle, heading, 0.42, 0),
        at(middle, heading, 0.1, 0),
        at(middle, heading, -0.38, side),
        at(middle, heading, -0.06, side),
      ]);
    }
  }
  const white = { color: 0xffffff, opacity: 0.75, transparent: true, depthWrite: false };
  const marks = new Mesh(paint.geometry(), new MeshBasicMaterial({ ...white, side: DoubleSide }));
  return { surface, marks: [marks] };
}

function disc(center: Vector3, radius: number, sides: number): Vector3[] {
  return Array.from({ length: sides }, (_, at) =>
    new Vector3(radius, 0, 0).applyAxisAngle(UP, (2 * Math.PI * at) / sides).add(center),
  );
}
