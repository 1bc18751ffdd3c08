// Where in the scene to show why there is no route.

import { computed } from 'vue';
import type { Place, Point } from 'wayfold';
import { sentence } from '../words.js';
import { closedLanes } from './lanes.js';
import { map } from './map.js';
import { crates } from './obstacles.js';
import { outcome, reason } from './route.js';
import { aboutStop } from './stops.js';

const TITLES: Record<string, string> = {
  start_off_map: 'The start is off the map',
  goal_off_map: 'The goal is off the map',
  disconnected: 'Not connected',
  blocked: 'Blocked',
  too_narrow: 'Too narrow',
  too_low: 'Too low',
  too_steep: 'Too steep',
};

export interface Fault {
  title: string;
  message: string;
  at: Point;
  /** The gap that no route crosses. */
  gap?: [Point, Point];
}

export const fault = computed((): Fault | undefined => {
  const [open, query] = [map.value, outcome.value?.query];
  if (!open || !query || !reason.value) return undefined;
  const { code, message, stop, nearest, gap, obstacles = [] } = reason.value;
  const via = stop === undefined ? undefined : query.via?.[stop];
  const end = open.pointOf(code === 'start_off_map' ? query.from : (via ?? query.to));
  const blamed: Place | undefined =
    crates.value.find(({ id }) => obstacles.includes(id))?.position ??
    closedLanes.value.find(({ id }) => obstacles.includes(id))?.ends[1];
  return {
    title: via && code === 'goal_off_map' ? 'A stop is off the map' : (TITLES[code] ?? 'No route'),
    message: sentence(stop === undefined ? message : aboutStop(reason.value, stop)),
    at: blamed ? open.pointOf(blamed) : (gap?.to ?? end),
    gap: gap ? [gap.from, gap.to] : nearest && [end, nearest],
  };
});
