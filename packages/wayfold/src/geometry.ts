// A map as flat arrays, for drawing.

import type { Lists } from '../wasm/engine.js';
import type { MapKind, Point } from './types.js';

/** Polygons are numbered as in a route's `polygons` and a search's `steps`. */
export interface NavMeshGeometry {
  kind: 'navmesh';
  /** Nine numbers for each triangle of the surface, anticlockwise in the plan axes. */
  triangles: Float64Array;
  /** The polygon of each triangle, in rising order. */
  triangle_polygons: Uint32Array;
  /** Three numbers for each corner of each polygon. */
  corners: Float64Array;
  /** Polygon `p` has the corners from `corner_starts[p]` to before `corner_starts[p + 1]`. */
  corner_starts: Uint32Array;
  /** For each corner, the polygon across the edge to the next corner, or -1 at a wall. */
  neighbours: Int32Array;
  /** Of each polygon. */
  islands: Uint32Array;
  /** Of each polygon. */
  areas: Uint8Array;
}

/** Cells are numbered `row * columns + column`, as in a search's `steps`. */
export interface GridGeometry {
  kind: 'grid';
  columns: number;
  rows: number;
  cell_size: number;
  yaw: number;
  /** The low corner of the first cell. */
  origin: Point;
  /** From one column to the next. */
  column_step: Point;
  /** From one row to the next. */
  row_step: Point;
  /** Of each cell's floor, along the up axis. */
  heights: Float64Array;
  /** Of each cell, or -1 if it is blocked. */
  islands: Int32Array;
  /** Of each cell. */
  areas: Uint8Array;
}

export interface GraphGeometry {
  kind: 'graph';
  /** Of each node. */
  ids: string[];
  /** Three numbers for each node, or none if the graph has no positions. */
  positions: Float64Array;
  /** Of each node. Island 0 is the main network. */
  islands: Uint32Array;
  /** For each edge, the indices of the node that it leaves and the node that it enters. */
  edges: Uint32Array;
  /** Of each edge. */
  costs: Float64Array;
  /** For each edge, 1 if another runs back along the same line. */
  bidirectional: Uint8Array;
  /** Three numbers for each point that an edge passes between its nodes. See {@link edgePoints}. */
  bends: Float64Array;
  /** Where each edge's bends start, counted in points, and then where the last edge's end. */
  bend_starts: Uint32Array;
  /** For each edge, 1 if it is only for unloaded vehicles, 2 if only for loaded ones, or else 0. */
  load_restrictions: Uint8Array;
}

/** The points of an edge from end to end, or none if the graph has no positions. */
export function edgePoints(graph: GraphGeometry, edge: number): Point[] {
  if (graph.positions.length === 0) return [];
  const at = (numbers: Float64Array, index = 0) =>
    [...numbers.subarray(3 * index, 3 * index + 3)] as Point;
  const [first = 0, end = 0] = graph.bend_starts.subarray(edge);
  const [from, to] = graph.edges.subarray(2 * edge);
  const bends = Array.from({ length: end - first }, (_, bend) => at(graph.bends, first + bend));
  return [at(graph.positions, from), ...bends, at(graph.positions, to)];
}

export type Geometry = NavMeshGeometry | GridGeometry | GraphGeometry;

/** @internal */
export function geometryOf(lists: Lists, kind: MapKind): Geometry {
  if (kind === 'graph') return graph(lists);
  const geometry = kind === 'grid' ? grid(lists) : navmesh(lists);
  lists.free();
  return geometry;
}

function navmesh(lists: Lists): NavMeshGeometry {
  return {
    kind: 'navmesh',
    triangles: lists.take(),
    triangle_polygons: new Uint32Array(lists.take()),
    corners: lists.take(),
    corner_starts: new Uint32Array(lists.take()),
    neighbours: new Int32Array(lists.take()),
    islands: new Uint32Array(lists.take()),
    areas: new Uint8Array(lists.take()),
  };
}

function grid(lists: Lists): GridGeometry {
  const [columns = 0, rows = 0, cell_size = 0, yaw = 0] = lists.take();
  const corners = [...lists.take()];
  const origin = corners.slice(0, 3) as Point;
  const stepTo = (at: number) =>
    origin.map((low, axis) => (corners[at + axis] ?? 0) - low) as Point;
  return {
    kind: 'grid',
    columns,
    rows,
    cell_size,
    yaw,
    origin,
    column_step: stepTo(3),
    row_step: stepTo(6),
    heights: lists.take(),
    islands: new Int32Array(lists.take()),
    areas: new Uint8Array(lists.take()),
  };
}

function graph(lists: Lists): GraphGeometry {
  return {
    kind: 'graph',
    positions: lists.take(),
    islands: new Uint32Array(lists.take()),
    edges: new Uint32Array(lists.take()),
    costs: lists.take(),
    bidirectional: new Uint8Array(lists.take()),
    bends: lists.take(),
    bend_starts: new Uint32Array(lists.take()),
    load_restrictions: new Uint8Array(lists.take()),
    // This frees the lists.
    ids: lists.names(),
  };
}
