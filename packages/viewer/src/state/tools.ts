// What a click on the map does.

import { computed, ref } from 'vue';
import type { Point } from 'wayfold';
import type { Bridge } from '../maps/bridge.js';
import type { Crate } from '../maps/stored.js';
import { exits, showsDistances } from './exits.js';
import { toggleLane } from './lanes.js';
import { map, onReset, onRestore } from './map.js';
import { addCrate, removeCrate } from './obstacles.js';
import { choices } from './query.js';

export type Tool = 'start' | 'goal' | 'stop' | 'obstacle' | 'paint' | 'lane' | 'exit';

/** What is under the pointer. On a graph, the node and the lane are the nearest ones. */
export interface Hit {
  point: Point;
  /** Whether there is no ground near, as on a roof. */
  isAloft?: boolean;
  node?: string;
  lane?: [string, string];
  crate?: Crate;
  bridge?: Bridge;
}

export const tool = ref<Tool>('goal');

export const tools = computed((): Tool[] => {
  const kind = map.value?.geometry.kind;
  return [
    ...(['start', 'goal', 'stop'] as const),
    ...(map.value?.hasPositions ? (['obstacle'] as const) : []),
    ...(kind === 'grid' ? (['paint'] as const) : []),
    ...(kind === 'graph' ? (['lane'] as const) : []),
    'exit',
  ];
});

onReset(({ source }) => (tool.value = source.ends ? 'goal' : 'start'));
onRestore(() => {
  if (!tools.value.includes(tool.value)) tool.value = 'goal';
});

export function click({ point, isAloft, node, lane, crate }: Hit): void {
  const place = node ?? point;
  switch (tool.value) {
    case 'start':
      [choices.start, tool.value] = [place, 'goal'];
      break;
    case 'goal':
      choices.goal = place;
      break;
    case 'stop':
      choices.stops.push(place);
      break;
    case 'obstacle':
      if (crate) removeCrate(crate);
      else if (!isAloft) addCrate(point);
      break;
    case 'lane':
      if (lane) toggleLane(lane);
      break;
    case 'exit':
      [exits.value, showsDistances.value] = [[...exits.value, place], true];
      break;
    case 'paint':
  }
}
