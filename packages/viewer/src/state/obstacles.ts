// The crates that the user adds, drags and sets moving.

import { Vector3 } from 'three';
import { computed, ref } from 'vue';
import type { Point } from 'wayfold';
import type { OpenMap } from '../maps/open-map.js';
import { grounded } from '../maps/places.js';
import { distance } from '../maps/polyline.js';
import { crateOf, obstacleOf, type Crate } from '../maps/stored.js';
import { toVector } from '../maps/vectors.js';
import { edit, map, onReset, onRestore, revision } from './map.js';
import { ahead, halfway } from './route.js';

/** In units of the layout. */
const [SIDE, SPEED, SWING] = [1.4, 1.2, 3];

export const crates = ref<Crate[]>([]);
export const movingCrates = computed<string[]>((before) => {
  const ids = crates.value.filter((it) => it.shuttle).map(({ id }) => id);
  return before && String(before) === String(ids) ? before : ids;
});
let made = 0;

onReset(({ report }) => {
  [crates.value, made] = [report.obstacles.flatMap((it) => crateOf(it, report.up) ?? []), 0];
});
onRestore((_, carry) => {
  for (const crate of crates.value) changeCrate(crate, { position: carry(crate.position) });
});

function put(crate: Crate): void {
  edit((world) => world.putObstacle(obstacleOf(crate, world.up)));
}

/** Without a position, it goes halfway along what is left of the route, or else anywhere. */
export function addCrate(position?: Point): void {
  if (!map.value) return;
  const { layout, bare } = map.value;
  const anywhere = bare.randomPoint(made);
  position ??= halfway();
  position ??= (anywhere.status === 'ok' && anywhere.point) || layout.toMap(new Vector3());
  const side = Number((SIDE * layout.unit).toPrecision(2));
  const height = Math.min(0.8 * side, 2 * SIDE);
  const crate = {
    id: map.value.freeId('Crate', ++made),
    position: layout.round(position),
    side,
    height,
  };
  crates.value.push(crate);
  put(crate);
}

export function changeCrate(crate: Crate, change: Partial<Pick<Crate, 'position' | 'side'>>): void {
  put(Object.assign(crate, change, change.position && { shuttle: undefined }));
}

export function removeCrate({ id }: Crate): void {
  crates.value = crates.value.filter((it) => it.id !== id);
  edit((world) => world.removeObstacle(id));
}

export function setMoving(crate: Crate, isMoving: boolean): void {
  crate.shuttle = isMoving && map.value ? shuttleOf(map.value, crate) : undefined;
}

/** It goes to and fro along the level axis that has more room, and by choice across the route. */
function shuttleOf(map: OpenMap, { position, side }: Crate): [Point, Point] {
  const { axes, unit } = map.layout;
  const end = (axis: 0 | 1 | 2, sign: number): Point => {
    const along = (length: number) => position.with(axis, position[axis] + sign * length) as Point;
    const reach = SWING * unit + side / 2;
    const ray =
      map.geometry.kind === 'graph' ? undefined : map.bare.raycast(position, along(reach));
    const room = ray?.status === 'ok' ? ray.share * reach : reach;
    return along(Math.max(0, room - side / 2));
  };
  const [from = position, to = position] = [ahead.value[0], ahead.value.at(-1)];
  const ways = [axes[0], axes[1]].map((axis) => {
    const ends: [Point, Point] = [end(axis, 1), end(axis, -1)];
    const alongRoute = Math.abs(to[axis] - from[axis]) / (distance(from, to) || 1);
    return { ends, merit: distance(...ends) * (1 - alongRoute / 2) };
  });
  return ways.reduce((a, b) => (b.merit > a.merit ? b : a)).ends;
}

export function advanceCrates(seconds: number): void {
  const open = map.value;
  if (!open || movingCrates.value.length === 0) return;
  for (const crate of crates.value) {
    if (!crate.shuttle) continue;
    const [target, origin] = crate.shuttle;
    const [from, stride] = [crate.position, SPEED * open.layout.unit * seconds];
    const way = toVector(target).sub(toVector(from)).setComponent(open.layout.axes[2], 0);
    const isThere = way.length() <= stride;
    const to = toVector(from).add(way.clampLength(0, stride)).toArray();
    if (isThere) crate.shuttle = [origin, target];
    crate.position = grounded(open, to, 1) ?? to;
    open.world.putObstacle(obstacleOf(crate, open.world.up));
  }
  revision.value++;
}
