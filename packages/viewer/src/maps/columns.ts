// Somewhere to draw the nodes of a graph that has no positions.

import type { GraphGeometry, Up } from 'wayfold';

const SPACING = 3;

/** A node's column is its number of edges from the first node of its part, so edges stay short. */
export function inColumns(graph: GraphGeometry, up: Up): Float64Array {
  const columns = columnsOf(graph);
  const longest = columns.reduce((most, { length }) => Math.max(most, length), 0);
  const apart = SPACING * Math.max(1, longest / columns.length);
  const positions = new Float64Array(3 * graph.ids.length);
  columns.forEach((nodes, column) => {
    nodes.forEach((node, row) => {
      positions[3 * node] = column * apart;
      positions[3 * node + (up === 'z' ? 1 : 2)] = SPACING * (row - (nodes.length - 1) / 2);
    });
  });
  return positions;
}

function columnsOf({ ids, edges }: GraphGeometry): number[][] {
  const neighbours = ids.map((): number[] => []);
  edges.forEach((node, at) => neighbours[node]?.push(edges[at ^ 1] ?? node));
  const [columns, seen]: [number[][], Set<number>] = [[], new Set()];
  const isNew = (node: number) => !seen.has(node) && Boolean(seen.add(node));
  for (const first of ids.keys()) {
    let nodes = [first].filter(isNew);
    for (let column = 0; nodes.length > 0; column++) {
      for (const node of nodes) (columns[column] ??= []).push(node);
      nodes = nodes.flatMap((node) => neighbours[node] ?? []).filter(isNew);
    }
  }
  return columns;
}
