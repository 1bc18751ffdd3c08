// The route from the start to the goal, in the world as it is now.

import { computed } from 'vue';
import { WayfoldError, type FoundRoute, type Query, type Route, type World } from 'wayfold';
import { plain } from '../words.js';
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

export function found(outcome: Outcome | undefined): FoundRoute | undefined {
  return outcome?.route?.status === 'complete' ? outcome.route : undefined;
}

export function solve(world: World, query: Query): Outcome {
  try {
    const route = world.findPath({ ...query, explain: true });
    return { query, route, work: world.work };
  } catch (error) {
    if (!(error instanceof WayfoldError)) throw error;
    const isUneven = query.any_angle && error.message.includes('area_costs');
    return { query, refusal: isUneven ? UNEVEN : plain(error.message), work: 0 };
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

export const plan = computed(() => {
  const open = current.value?.map;
  return (
    open && query.value && solve(open.world, { ...query.value, directions: open.hasPositions })
  );
});
