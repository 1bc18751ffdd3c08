// Where in the scene to show why there is no route.

import { computed } from 'vue';
import type { Place, Point } from 'wayfold';
import { plain, sentence } from '../words.js';
import { closedLanes } from './lanes.js';
import { map } from './map.js';
import { crates } from './obstacles.js';
import { query } from './query.js';
import { reason } from './route.js';
import { aboutStop } from './stops.js';

const TITLES: Record<string, string> = {
  start_off_map: 'The start is off the map',
  goal_off_map: 'The goal is off the map',
  disconnected: 'Not connected',
  blocked: 'Blocked',
  too_narrow: 'Too narrow',
  too_low: 'Too low',
  too_steep: 'Too steep',
  deadlock: 'No way past',
};

export interface Fault {
  title: string;
  message: string;
  at: Point;
  /** The gap that no route crosses. */
  gap?: [Point, Point];
}

export const fault = computed((): Fault | undefined => {
  const [open, asked] = [map.value, query.value];
  if (!open || !asked || !reason.value) return undefined;
  const { code, message, stop, nearest, gap, point, obstacles = [] } = reason.value;
  const via = stop === undefined ? undefined : asked.via?.[stop];
  const end = open.pointOf(code === 'start_off_map' ? asked.from : (via ?? asked.to));
  const blamed: Place | undefined =
    crates.value.find(({ id }) => obstacles.includes(id))?.position ??
    closedLanes.value.find(({ id }) => obstacles.includes(id))?.edge[1];
  return {
    title: via && code === 'goal_off_map' ? 'A stop is off the map' : (TITLES[code] ?? 'No route'),
    message: sentence(stop === undefined ? plain(message) : aboutStop(reason.value, stop)),
    at: blamed ? open.pointOf(blamed) : (point ?? gap?.to ?? end),
    gap: gap ? [gap.from, gap.to] : nearest && [end, nearest],
  };
});
