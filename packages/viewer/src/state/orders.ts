// An endless supply of orders between a plant's stations, for the crowd to serve as a fleet.

import { reactive } from 'vue';
import type { CrowdEvent } from 'wayfold';
import type { OpenMap } from '../maps/open-map.js';
import { onReset, onRestore } from './map.js';
import { unlessRefused } from './plan.js';

/** There are this many more open orders than vehicles, so that each has a choice. */
const BACKLOG = 3;
const DWELL = 1.5;
/** The seconds between two looks for orders that cannot be served. */
const SWEEP = 2;

export const shift = reactive({ delivered: 0, dropped: 0, driving: 0, blocked: 0, seconds: 0 });
/** The ids of the vehicles that have a load. */
export const loaded = new Set<string>();

/** The ids of the orders that are open. */
const placed = new Set<string>();
let [made, sweepsAt] = [0, 0];

onReset(endShift);
onRestore(endShift);

/** Cancels all orders, and forgets how they went. */
export function endShift({ world: { fleet } }: OpenMap): void {
  for (const id of placed) unlessRefused(() => fleet.removeOrder(id));
  Object.assign(shift, { delivered: 0, dropped: 0, driving: 0, blocked: 0, seconds: 0 });
  placed.clear();
  loaded.clear();
  [made, sweepsAt] = [0, 0];
}

/** Notes what a step has done, and puts new orders in place of those that are over. */
export function dispatch(
  map: OpenMap,
  vehicles: string[],
  events: CrowdEvent[],
  seconds: number,
): void {
  const { crowd, fleet } = map.world;
  const states = vehicles.map((id) => crowd.state(id));
  shift.driving = states.filter((it) => it === 'moving').length;
  shift.blocked = states.filter((it) => it === 'blocked').length;
  shift.seconds += seconds;
  for (const { agent, event, order } of events) {
    if (event === 'picked_up') loaded.add(agent);
    if (event !== 'delivered' || order === undefined) continue;
    loaded.delete(agent);
    fleet.removeOrder(order);
    placed.delete(order);
    shift.delivered++;
  }
  if (shift.seconds >= sweepsAt) sweep(map);
  while (placed.size < vehicles.length + BACKLOG) {
    const stations = [...map.stations.keys()];
    made++;
    // Multiples of two irrational numbers spread the pairs evenly, and the same way each time.
    const [pickup = ''] = stations.splice(((made * Math.SQRT2) % 1) * stations.length, 1);
    const dropoff = stations.at(((made * Math.E) % 1) * stations.length) ?? '';
    fleet.putOrder({ id: String(made), pickup, dropoff, dwell: DWELL });
    placed.add(String(made));
  }
}

/** Orders that closed lanes have cut off would in time crowd out all others. */
function sweep({ world: { fleet } }: OpenMap): void {
  sweepsAt = shift.seconds + SWEEP;
  for (const { id, state } of fleet.report().orders) {
    if (state !== 'unreachable' && state !== 'lost') continue;
    fleet.removeOrder(id);
    placed.delete(id);
    shift.dropped++;
  }
}
