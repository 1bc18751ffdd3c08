// Watching the search, and then the route that it found, a step at a time.

import { computed, shallowRef, watch } from 'vue';
import type { Point } from 'wayfold';
import { Recording, type Sets } from '../maps/recording.js';
import { edits, map } from './map.js';
import { createPlayer } from './player.js';
import { choices, query } from './query.js';
import { ahead, nodes } from './route.js';
import { wanted } from './shape.js';
import { goBack, isUnderWay } from './walk.js';

const recording = shallowRef<Recording>();

/** Shown in place of the search and the route, while a comparison's picture is taken. */
export const preview = shallowRef<{ sets: Sets; points: Point[] }>();

export const search = createPlayer(
  () => recording.value?.length ?? 0,
  () => {
    goBack();
    reveal.stop();
    recording.value = map.value && query.value && new Recording(map.value, query.value);
  },
);

export const reveal = createPlayer(() => nodes.value.length, goBack);

export const sets = computed(() =>
  search.position === undefined ? undefined : recording.value?.setsAfter(search.position),
);

/** As much of the route as is to be drawn. It is not known until the search ends. */
export const drawnRoute = computed(() => {
  if (isUnderWay.value) return ahead.value;
  if (reveal.position !== undefined) return nodes.value.slice(0, reveal.position);
  return search.position !== undefined && search.position < search.length ? [] : nodes.value;
});

function stop(): void {
  search.stop();
  reveal.stop();
  recording.value = undefined;
}

watch([choices, wanted, edits], stop, { flush: 'sync' });
