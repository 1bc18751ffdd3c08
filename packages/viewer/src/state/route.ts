// The route that is shown: the character's while it is under way, and otherwise the plan.

import { computed } from 'vue';
import { nodesOf } from '../maps/polyline.js';
import { plan, unlessRefused } from './plan.js';
import { current, filter, keepsToCells } from './query.js';
import { course, found, isBlocked, isUnderWay, track } from './walk.js';

const NOBODY: string[] = [];

export const outcome = computed(() => course.value ?? plan.value);
export const route = computed(() => found(outcome.value));
export const reason = computed(() => outcome.value?.route?.reason);

export const nodes = computed(() =>
  current.value && route.value ? nodesOf(current.value.map, route.value, keepsToCells.value) : [],
);

/** What is left of the route. */
export const ahead = computed(() => {
  if (!isUnderWay.value) return nodes.value;
  return isBlocked.value ? [] : (track.value?.ahead ?? []);
});

export const judgement = computed(() => {
  const points = route.value?.points ?? [];
  if (points.length === 0) return undefined;
  return unlessRefused(() => current.value?.map.world.judgePath(points, filter.value));
});

/** The ids of the obstacles that are why there is no route. */
export const blamed = computed(() => reason.value?.obstacles ?? NOBODY);
