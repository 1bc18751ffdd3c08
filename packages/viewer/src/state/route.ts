// The route that is shown: the character's while it is under way, and otherwise the plan.

import { computed } from 'vue';
import type { Point } from 'wayfold';
import { cut, lengthOf, nodesOf } from '../maps/polyline.js';
import { found, plan, unlessRefused } from './plan.js';
import { current, filter, keepsToCells } from './query.js';
import { hindrance, isUnderWay, remaining } from './walk.js';

const NOBODY: string[] = [];

export const route = computed(() => found(plan.value));
export const reason = computed(() =>
  isUnderWay.value ? hindrance.value : plan.value?.route?.reason,
);

export const nodes = computed(() =>
  current.value && route.value ? nodesOf(current.value.map, route.value, keepsToCells.value) : [],
);

/** What is left of the route. */
export const ahead = computed(() => (isUnderWay.value ? remaining.value : nodes.value));

export function halfway(): Point | undefined {
  return cut(ahead.value, lengthOf(ahead.value) / 2)[1][0];
}

export const judgement = computed(() => {
  const points = route.value?.points ?? [];
  if (points.length === 0) return undefined;
  return unlessRefused(() => current.value?.map.world.judgePath(points, filter.value));
});

/** The ids of the obstacles that are why there is no route. */
export const blamed = computed(() => reason.value?.obstacles ?? NOBODY);
