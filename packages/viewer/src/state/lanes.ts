// The lanes of a graph that the user has closed.

import { ref } from 'vue';
import { barrierOf, type Barrier } from '../maps/stored.js';
import { edit, map, onReset, onRestore } from './map.js';

export const closedLanes = ref<Barrier[]>([]);
let made = 0;

onReset(({ report }) => {
  [closedLanes.value, made] = [report.obstacles.flatMap((it) => barrierOf(it) ?? []), 0];
});
// If the new reading lacks a lane, the engine says so, and that barrier goes.
onRestore(() => closedLanes.value.splice(0).forEach(close));

function close(barrier: Barrier): void {
  edit((world) => {
    world.putObstacle(barrier);
    closedLanes.value.push(barrier);
  });
}

/** Closes the lane between two nodes in both directions, or opens it if it is closed. */
export function toggleLane(edge: [string, string]): void {
  const closed = closedLanes.value.find(
    (lane) => lane.edge.toSorted().join('\n') === edge.toSorted().join('\n'),
  );
  if (closed) {
    closedLanes.value = closedLanes.value.filter((lane) => lane !== closed);
    edit((world) => world.removeObstacle(closed.id));
  } else if (map.value) {
    close({ id: map.value.freeId('Barrier', ++made), edge });
  }
}

/** Reads two ids with a comma between them. An id may itself hold commas. */
export function readLane(text: string): [string, string] {
  const open = map.value;
  const splits = [...text.matchAll(/,/g)].map(({ index }) =>
    [text.slice(0, index), text.slice(index + 1)].map((id) => open?.idOf(id.trim())),
  );
  const [from, to] = splits.find((ids) => !ids.includes(undefined)) ?? [];
  if (!open || from === undefined || to === undefined)
    throw new Error('Type two node ids, with a comma between.');
  if (open.laneBetween([from, to]).length === 0) {
    throw new Error(`No lane joins “${from}” and “${to}”.`);
  }
  return [from, to];
}
