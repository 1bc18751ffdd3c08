// The route from the start to the goal, in the world as it is now.

import { computed } from 'vue';
import { WayfoldError, type Query, type Route, type World } from 'wayfold';
import { current, query } from './query.js';

const UNEVEN = 'Any direction needs ground that costs the same everywhere. Choose four or eight.';

export interface Outcome {
  query: Query;
  route?: Route;
  /** Why the engine refused the query. */
  refusal?: string;
  /** The polygons, cells or nodes that the search expanded. */
  work: number;
}

export function solve(world: World, query: Query): Outcome {
  try {
    const route = world.findPath({ ...query, explain: true });
    return { query, route, work: world.work };
  } catch (error) {
    if (!(error instanceof WayfoldError)) throw error;
    const isUneven = query.any_angle && error.message.includes('area_costs');
    return { query, refusal: isUneven ? UNEVEN : error.message, work: 0 };
  }
}

/** For what the viewer can do without, such as the report on a route of too many points. */
export function unlessRefused<Answer>(ask: () => Answer): Answer | undefined {
  try {
    return ask();
  } catch (error) {
    if (error instanceof WayfoldError) return undefined;
    throw error;
  }
}

export const plan = computed(
  () => current.value && query.value && solve(current.value.map.world, query.value),
);
