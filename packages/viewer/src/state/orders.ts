// An endless supply of orders between a plant's stations, for the crowd to serve as a fleet.

import { reactive } from 'vue';
import type { CrowdEvent } from 'wayfold';
import type { OpenMap } from '../maps/open-map.js';
import { onReset, onRestore } from './map.js';

/** There are this many more open orders than vehicles, so that each has a choice. */
const BACKLOG = 3;
const DWELL = 1.5;
/** The seconds between two looks for orders that cannot be served. */
const SWEEP = 2;

export const shift = reactive({ delivered: 0, dropped: 0, blocked: 0, seconds: 0 });
/** The ids of the vehicles that have a load. */
export const loaded = new Set<string>();

let [made, sweepsAt] = [0, 0];

onReset(endShift);
onRestore(endShift);

/** Forgets the orders so far, which the crowd no longer has. */
export function endShift(): void {
  Object.assign(shift, { delivered: 0, dropped: 0, blocked: 0, seconds: 0 });
  loaded.clear();
  [made, sweepsAt] = [0, 0];
}

/** Notes what a step has done, and puts new orders in place of those that are over. */
export function dispatch(map: OpenMap, events: CrowdEvent[], seconds: number): void {
  const { crowd, fleet } = map.world;
  shift.seconds += seconds;
  for (const { agent, event, order } of events) {
    if (event === 'picked_up') loaded.add(agent);
    if (event !== 'delivered' || order === undefined) continue;
    loaded.delete(agent);
    fleet.removeOrder(order);
    shift.delivered++;
  }
  if (shift.seconds >= sweepsAt) sweep(map);
  while (made - shift.delivered - shift.dropped < crowd.ids.length + BACKLOG) {
    const stations = [...map.stations.keys()];
    made++;
    // Multiples of two irrational numbers spread the pairs evenly, and the same way each time.
    const [pickup = ''] = stations.splice(((made * Math.SQRT2) % 1) * stations.length, 1);
    const dropoff = stations.at(((made * Math.E) % 1) * stations.length) ?? '';
    fleet.putOrder({ id: String(made), pickup, dropoff, dwell: DWELL });
  }
}

/** Orders that closed lanes have cut off would in time crowd out all others. */
function sweep({ world: { crowd, fleet } }: OpenMap): void {
  sweepsAt = shift.seconds + SWEEP;
  shift.blocked = crowd.ids.filter((id) => crowd.state(id) === 'blocked').length;
  for (const { id, state } of fleet.report().orders) {
    if (state !== 'unreachable' && state !== 'lost') continue;
    fleet.removeOrder(id);
    shift.dropped++;
  }
}
