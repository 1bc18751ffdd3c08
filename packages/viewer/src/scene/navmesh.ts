// The drawing of a navmesh.

import type { Vector3 } from 'three';
import type { NavMeshGeometry } from 'wayfold';
import type { Layout } from '../maps/layout.js';
import { vectorAt } from '../maps/vectors.js';
import type { Drawing } from './ground.js';
import { Sheet } from './shapes.js';
import { hairlines } from './strokes.js';
import type { Swatches } from './swatches.js';

export function drawNavMesh(mesh: NavMeshGeometry, layout: Layout, swatches: Swatches): Drawing {
  const surface = new Sheet();
  mesh.triangle_polygons.forEach((polygon, at) => {
    const corners = [0, 1, 2].map((it) => layout.toStage(vectorAt(mesh.triangles, 3 * at + it)));
    surface.add(corners, swatches.uvOf(polygon));
  });
  const [walls, borders]: [Vector3[], Vector3[]] = [[], []];
  const corner = (at: number) => layout.toStage(vectorAt(mesh.corners, at));
  mesh.corner_starts.reduce((start, end, number) => {
    for (let at = start; at < end; at++) {
      const neighbour = mesh.neighbours[at] ?? -1;
      if (neighbour >= number) continue;
      (neighbour === -1 ? walls : borders).push(corner(at), corner(at + 1 < end ? at + 1 : start));
    }
    return end;
  });
  return { surface, marks: [hairlines(0x14675f, 0.85, walls), hairlines(0x14675f, 0.2, borders)] };
}
