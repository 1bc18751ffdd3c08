// What stands for a polygon, a cell or a node in a drawing.

import { Vector3 } from 'three';
import { edgePoints } from '../geometry.js';
import type { Geometry, GraphGeometry, GridGeometry, NavMeshGeometry } from '../geometry.js';
import type { Up } from '../types.js';
import { toVector, upVector } from './vectors.js';

/** The corners of the triangles that show the polygon, cell or node with this number. */
export type Faces = (piece: number) => Vector3[];

export function facesOf(geometry: Geometry, up: Up): Faces {
  if (geometry.kind === 'navmesh') return polygonFaces(geometry);
  return geometry.kind === 'grid' ? cellFaces(geometry, up) : nodeFaces(geometry, up);
}

export function vectorAt(numbers: Float64Array, at: number): Vector3 {
  return new Vector3().fromArray(numbers, 3 * at);
}

/** The ends of the lines that show a navmesh's walls, or a graph's edges. */
export function linesOf(geometry: Geometry): Vector3[] {
  if (geometry.kind === 'grid') return [];
  if (geometry.kind === 'graph') {
    const lines = Array.from(geometry.costs, (_, edge) => edgePoints(geometry, edge));
    return lines.flatMap((line) => line.flatMap((it) => [toVector(it), toVector(it)]).slice(1, -1));
  }
  const { corners, corner_starts, neighbours } = geometry;
  const ends: Vector3[] = [];
  corner_starts.reduce((start, end) => {
    for (let at = start; at < end; at++) {
      const next = at + 1 < end ? at + 1 : start;
      if (neighbours[at] === -1) ends.push(vectorAt(corners, at), vectorAt(corners, next));
    }
    return end;
  });
  return ends;
}

function polygonFaces({ triangles, triangle_polygons, islands }: NavMeshGeometry): Faces {
  const owned = Array.from(islands, (): number[] => []);
  triangle_polygons.forEach((polygon, at) => owned[polygon]?.push(3 * at, 3 * at + 1, 3 * at + 2));
  return (polygon) => owned[polygon]?.map((corner) => vectorAt(triangles, corner)) ?? [];
}

function cellFaces(grid: GridGeometry, up: Up): Faces {
  const [along, across] = [toVector(grid.column_step), toVector(grid.row_step)];
  return (cell) => {
    const [column, row] = [cell % grid.columns, Math.floor(cell / grid.columns)];
    const low = toVector(grid.origin).addScaledVector(along, column).addScaledVector(across, row);
    low[up] = grid.heights[cell] ?? 0;
    return square(low, along, across);
  };
}

/** A node is a square of a quarter of the edges' mean length. */
function nodeFaces({ positions, edges }: GraphGeometry, up: Up): Faces {
  if (positions.length === 0) return () => [];
  const end = (at: number) => vectorAt(positions, edges[at] ?? 0);
  let total = 0;
  for (let at = 0; at < edges.length; at += 2) total += end(at).distanceTo(end(at + 1));
  const along = new Vector3(total > 0 ? total / edges.length / 2 : 0.25, 0, 0);
  const across = upVector(up).cross(along);
  const toLow = along.clone().add(across).multiplyScalar(-0.5);
  return (node) => square(vectorAt(positions, node).add(toLow), along, across);
}

function square(low: Vector3, along: Vector3, across: Vector3): Vector3[] {
  const [a, b] = [low.clone().add(along), low.clone().add(across)];
  return [low, a, b, b, a, a.clone().add(across)];
}
