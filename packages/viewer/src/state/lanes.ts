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
