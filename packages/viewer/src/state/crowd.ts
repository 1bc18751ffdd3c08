// A crowd that wanders over the map's main island or leaves by its exits; or a fleet, if that has stations.

import { ref, shallowRef, watch } from 'vue';
import type { CrowdEvent, Point, Sphere, Task } from 'wayfold';
import { radiusOn } from '../maps/bodies.js';
import type { OpenMap } from '../maps/open-map.js';
import { distance } from '../maps/polyline.js';
import { toPoint, vectorAt } from '../maps/vectors.js';
import { exits } from './exits.js';
import { map, onReset, onRestore } from './map.js';
import { dispatch, endShift, loaded } from './orders.js';
import { unlessRefused } from './plan.js';
import { shape } from './shape.js';
import { CHARACTER, isUnderWay, pose } from './walk.js';

export const MOST_AGENTS = 100;
/** A newcomer is put this many radii from all others. A vehicle needs room to drive off. */
const ROOM = { person: 2.5, vehicle: 5 };
/** The places that are drawn for each, before the map is taken to be full. */
const TRIES = 30;

interface Member {
  id: string;
  position: Point;
  heading: Point;
  walked: number;
  isLoaded: boolean;
}

export const crowdSize = ref(0);
export const members = shallowRef<Member[]>([]);
/** While they make for the exits: how many have gone, and the seconds until the last of those did. */
export const evacuation = ref<{ gone: number; seconds: number; since: number }>();

onReset(() => ([crowdSize.value, members.value, evacuation.value] = [0, [], undefined]));
onRestore((open, carry) => {
  evacuation.value = undefined;
  muster(
    open,
    members.value.map(({ position }) => carry(position)),
  );
});
watch(crowdSize, callBack);
watch(isUnderWay, (hasSetOff) => hasSetOff && map.value && clearTheStart(map.value));
watch(exits, () => evacuation.value && (exits.value.length > 0 ? sendOut() : callBack()));

function rangeOf(open: OpenMap): Sphere | undefined {
  const { report, layout } = open;
  const place = report.kind === 'graph' ? report.islands[0]?.node : report.islands[0]?.point;
  return place ? { center: open.pointOf(place), radius: 2 * layout.extent } : undefined;
}

function idsOn({ world }: OpenMap): string[] {
  return world.crowd.ids.filter((id) => id !== CHARACTER);
}

/** Brings the crowd to its size, as far as there is room. The first newcomers try the places in `former`. */
function muster(open: OpenMap, former: Point[] = []): void {
  const { crowd } = open.world;
  const wander = rangeOf(open);
  if (!wander || !open.hasPositions) return;
  for (const id of idsOn(open).filter((id) => Number(id) >= crowdSize.value)) {
    crowd.removeAgent(id);
    loaded.delete(id);
  }
  if (crowdSize.value === 0) endShift(open);
  const task: Task = open.stations.size > 0 ? {} : { wander, pause: 1 };
  for (let number = 0; number < crowdSize.value; number++) {
    if (crowd.state(String(number))) continue;
    put(open, number, former[number] ?? freePlace(open, number), task);
  }
  publish(open);
}

/** Without a task, one that is there already keeps its own. */
function put(open: OpenMap, number: number, position: Point | undefined, task?: Task): void {
  const speed = (open.stations.size > 0 ? 2.5 : 1.1 + 0.15 * (number % 5)) * open.layout.unit;
  const agent = { id: String(number), speed, radius: radiusOn(open), task };
  // A map may have no room for an agent of this size.
  if (position) unlessRefused(() => open.world.crowd.putAgent({ ...agent, position }));
}

/** Whoever is where the character appears goes elsewhere. */
function clearTheStart(open: OpenMap): void {
  const [start, radius] = [pose.value?.position, radiusOn(open)];
  const reach = radius + Math.max(radius, shape.value.radius ?? 0);
  for (const { id, position } of members.value) {
    if (start && distance(position, start) < reach)
      put(open, Number(id), freePlace(open, Number(id)));
  }
  publish(open);
}

function freePlace(open: OpenMap, number: number): Point | undefined {
  const [{ world, geometry }, within] = [open, rangeOf(open)];
  const [isGraph, radius] = [geometry.kind === 'graph', radiusOn(open)];
  const others = world.crowd.ids.map((_, at) => toPoint(vectorAt(world.crowd.positions, at)));
  const room = radius * (isGraph ? ROOM.vehicle : ROOM.person);
  for (let seed = number * TRIES; seed < (number + 1) * TRIES; seed++) {
    const drawn = unlessRefused(() => open.bare.randomPoint(seed, { within }));
    const near = drawn?.status === 'ok' && drawn.point;
    const point = near && world.nearestPoint(near, isGraph ? {} : { radius }).point;
    if (!point || others.some((other) => distance(other, point) < room)) continue;
    if (!isGraph || open.isOnNetwork(point)) return point;
  }
  return undefined;
}

export function evacuate(): void {
  evacuation.value = { gone: 0, seconds: 0, since: map.value?.world.crowd.time ?? 0 };
  sendOut();
}

function sendOut(): void {
  for (const { id } of members.value) {
    map.value?.world.crowd.directAgent({ id, task: { goals: exits.value, leave: true } });
  }
}

/** Ends an evacuation, if there is one, and fills the crowd up. */
export function callBack(): void {
  const open = map.value;
  if (!open) return;
  for (const id of evacuation.value ? idsOn(open) : []) {
    open.world.crowd.directAgent({ id, task: { wander: rangeOf(open), pause: 1 } });
  }
  evacuation.value = undefined;
  muster(open);
}

/** To be called after each step of the crowd. */
export function watchCrowd(open: OpenMap, events: CrowdEvent[], seconds: number): void {
  if (members.value.length === 0) return;
  const { crowd } = open.world;
  if (open.stations.size > 0) dispatch(open, idsOn(open), events, seconds);
  for (const { agent, event } of events) {
    if (!evacuation.value || event !== 'arrived' || agent === CHARACTER) continue;
    crowd.removeAgent(agent);
    evacuation.value.gone++;
    evacuation.value.seconds = crowd.time - evacuation.value.since;
  }
  publish(open);
}

function publish({ world: { crowd } }: OpenMap): void {
  const known = new Map(members.value.map((it) => [it.id, it]));
  members.value = crowd.ids.flatMap((id, at) => {
    if (id === CHARACTER) return [];
    const [position, before] = [toPoint(vectorAt(crowd.positions, at)), known.get(id)];
    const walked = before ? before.walked + distance(before.position, position) : 0;
    const heading = toPoint(vectorAt(crowd.headings, at));
    return [{ id, position, heading, walked, isLoaded: loaded.has(id) }];
  });
}
