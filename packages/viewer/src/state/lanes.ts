// The lanes of a graph that the user has closed.

import { ref } from 'vue';
import { edit, map, onReset } from './map.js';

export interface ClosedLane {
  id: string;
  ends: [string, string];
}

export const closedLanes = ref<ClosedLane[]>([]);
let made = 0;

onReset(() => ([closedLanes.value, made] = [[], 0]));

/** Closes the lane between two nodes in both directions, or opens it if it is closed. */
export function toggleLane(ends: [string, string]): void {
  const closed = closedLanes.value.find(
    (lane) => lane.ends.toSorted().join('\n') === ends.toSorted().join('\n'),
  );
  edit((world) => {
    if (closed) {
      world.removeObstacle(closed.id);
      closedLanes.value = closedLanes.value.filter((lane) => lane !== closed);
    } else if (map.value) {
      const id = map.value.freeId('Barrier', made + 1);
      world.putObstacle({ id, edge: ends });
      closedLanes.value.push({ id, ends });
      made++;
    }
  });
}

/** Reads two ids with a comma between them. An id may itself hold commas. */
export function readLane(text: string): [string, string] {
  const { nodes, geometry } = map.value ?? {};
  const splits = [...text.matchAll(/,/g)].map(({ index }): [string, string] => [
    text.slice(0, index).trim(),
    text.slice(index + 1).trim(),
  ]);
  const ends = splits.find((ids) => ids.every((id) => nodes?.has(id)));
  if (!ends || geometry?.kind !== 'graph')
    throw new Error('Type two node ids, with a comma between.');
  const [a, b] = ends.map((id) => nodes?.get(id));
  if (!geometry.edges.some((node, at) => node === a && geometry.edges[at ^ 1] === b)) {
    throw new Error(`No lane joins “${ends[0]}” and “${ends[1]}”.`);
  }
  return ends;
}
