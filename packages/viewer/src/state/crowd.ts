// A crowd that wanders over the map's main island, or works as a fleet if that has stations.

import { ref, shallowRef, watch } from 'vue';
import type { Point, Sphere } from 'wayfold';
import type { OpenMap } from '../maps/open-map.js';
import { distance } from '../maps/polyline.js';
import { toPoint, vectorAt } from '../maps/vectors.js';
import { map, onReset, onRestore } from './map.js';
import { dispatch, endShift, loaded } from './orders.js';
import { unlessRefused } from './plan.js';
import { track } from './walk.js';

export const MOST_AGENTS = 100;
/** The agent that stands in for the character, so that the others give way to it. */
const STAND_IN = 'character';

interface Member {
  position: Point;
  heading: Point;
  walked: number;
  isLoaded: boolean;
}

export const crowdSize = ref(0);
export const members = shallowRef<Member[]>([]);

onReset(() => ([crowdSize.value, members.value] = [0, []]));
onRestore((map) => muster(map));
watch(crowdSize, () => map.value && muster(map.value));

function rangeOf(map: OpenMap): Sphere | undefined {
  const { report, layout } = map;
  const place = report.kind === 'graph' ? report.islands[0]?.node : report.islands[0]?.point;
  return place ? { center: map.pointOf(place), radius: 2 * layout.extent } : undefined;
}

/** Brings the crowd to its size. Those who were there before stay where they were. */
function muster(map: OpenMap): void {
  const { crowd } = map.world;
  const wander = rangeOf(map);
  if (!wander || !map.hasPositions) return;
  if (crowdSize.value === 0 && map.stations.size > 0) {
    crowd.reset();
    endShift();
  }
  for (const id of crowd.ids.filter((id) => Number(id) >= crowdSize.value)) {
    crowd.removeAgent(id);
    loaded.delete(id);
  }
  for (let number = 0; number < crowdSize.value; number++) {
    const id = String(number);
    if (crowd.state(id)) continue;
    const drawn = map.bare.randomPoint(number, { within: wander });
    const spot = members.value[number]?.position ?? (drawn.status === 'ok' ? drawn.point : null);
    const radius = radiusOn(map);
    const room = map.geometry.kind === 'grid' ? { radius } : {};
    const position = spot && map.world.nearestPoint(spot, room).point;
    const isFleet = map.stations.size > 0;
    const speed = (isFleet ? 2.5 : 1.1 + 0.15 * (number % 5)) * map.layout.unit;
    const task = isFleet ? {} : { wander, pause: 1 };
    // A map may have no room for an agent of this size.
    if (position) unlessRefused(() => crowd.putAgent({ id, position, speed, radius, task }));
  }
  publish(map);
}

function radiusOn({ geometry, layout }: OpenMap): number {
  return geometry.kind === 'graph' ? 0.45 * layout.unit : 0.25 * Math.min(layout.unit, 1);
}

export function advanceCrowd(seconds: number): void {
  if (!map.value || crowdSize.value === 0) return;
  placeStandIn(map.value);
  const events = map.value.world.crowd.step(seconds);
  if (map.value.stations.size > 0) dispatch(map.value, events, seconds);
  publish(map.value);
}

/** On a graph it would stop all traffic behind it. */
function placeStandIn(map: OpenMap): void {
  const { crowd } = map.world;
  const position = map.geometry.kind === 'graph' ? undefined : track.value?.ahead[0];
  // The character is off the ground while it takes a link, or is under a crate.
  unlessRefused(() => {
    if (position) crowd.putAgent({ id: STAND_IN, position, radius: 1.5 * radiusOn(map) });
    else if (crowd.state(STAND_IN)) crowd.removeAgent(STAND_IN);
  });
}

function publish({ world: { crowd } }: OpenMap): void {
  members.value = crowd.ids.flatMap((id, at) => {
    if (id === STAND_IN) return [];
    const [position, before] = [toPoint(vectorAt(crowd.positions, at)), members.value[Number(id)]];
    const walked = before ? before.walked + distance(before.position, position) : 0;
    const heading = toPoint(vectorAt(crowd.headings, at));
    return [{ position, heading, walked, isLoaded: loaded.has(id) }];
  });
}
