// A map's size and repairs, in words.

import type { Report } from 'wayfold';
import type { OpenMap } from '../maps/open-map.js';
import { counted, figure } from '../words.js';

export function factsOf({ source, made, report, layout, hasPositions }: OpenMap) {
  const range = (axis: 'x' | 'y' | 'z') => {
    const [low, high] = [layout.bounds.min[axis], layout.bounds.max[axis]];
    return hasPositions && low < high && `${figure(low, 1)} to ${figure(high, 1)}`;
  };
  const isFile = source.takes === 'all';
  return {
    File: isFile && source.name,
    Format: made.format,
    ...sizeOf(report),
    ...(isFile && { x: range('x'), y: range('y'), z: range('z') }),
  };
}

function sizeOf(report: Report): Record<string, string | false> {
  if (report.kind === 'grid') return { Grid: `${report.columns} × ${report.rows} cells` };
  if (report.kind === 'graph') {
    return {
      Graph: counted(report.nodes, 'node'),
      Edges: figure(report.edges),
      'One-way': figure(report.one_way_edges),
    };
  }
  const { welded_vertices, flipped_triangles, t_junctions } = report.repairs;
  const some = (count: number) => count > 0 && figure(count);
  return {
    Navmesh: counted(report.polygons, 'polygon'),
    'Repaired seams': figure(report.seams.length),
    'Near misses': some(report.near_misses.length),
    'Welded vertices': some(welded_vertices),
    'Turned triangles': some(flipped_triangles),
    'T-junctions': some(t_junctions),
  };
}
