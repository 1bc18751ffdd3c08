// A map's size and repairs, in words.

import type { Report } from 'wayfold';
import type { OpenMap } from '../maps/open-map.js';
import { counted, figure } from '../words.js';

export function factsOf({ source, made, report, bounds, hasPositions }: OpenMap) {
  const range = (axis: 'x' | 'y' | 'z') => {
    const [low, high] = [bounds.min[axis], bounds.max[axis]];
    return hasPositions && low < high && `${figure(low, 1)} to ${figure(high, 1)}`;
  };
  return {
    File: source.isFile && source.name,
    Format: made.format,
    ...sizeOf(report),
    Islands: figure(report.islands.length),
    Links: report.links.length > 0 && figure(report.links.length),
    x: range('x'),
    y: range('y'),
    z: range('z'),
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
  const { repairs } = report;
  const some = (count: number) => count > 0 && figure(count);
  return {
    Navmesh: counted(report.polygons, 'polygon'),
    'Repaired seams': figure(report.seams.length),
    'Near misses': some(report.near_misses.length),
    'Merged vertices': some(repairs.repeated_vertices),
    'Welded vertices': some(repairs.welded_vertices),
    'Turned triangles': some(repairs.flipped_triangles),
    'Dropped triangles': some(repairs.repeated_triangles + repairs.zero_area_triangles),
    'T-junctions': some(repairs.t_junctions),
    'Crowded edges': some(repairs.crowded_edges),
    'Point contacts': some(repairs.point_contacts),
    'Dropped islands': some(repairs.dropped_islands),
  };
}
