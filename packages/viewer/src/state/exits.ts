// The exits, and how far everywhere is from the nearest.

import { computed, ref } from 'vue';
import type { Place } from 'wayfold';
import { edits, map, onReset, onRestore } from './map.js';
import { movingCrates } from './obstacles.js';
import { unlessRefused } from './plan.js';
import { filter } from './query.js';

export const exits = ref<Place[]>([]);
export const showsDistances = ref(false);

onReset(({ source }) => ([exits.value, showsDistances.value] = [source.exits ?? [], false]));
onRestore((_, carry) => (exits.value = exits.value.map(carry)));

const settled = computed(() => map.value && { map: map.value, edits: edits.value });

/** It is too much work for each frame, so it leaves out the crates that move. */
export const field = computed(() => {
  const open = settled.value?.map;
  if (!open || !showsDistances.value || exits.value.length === 0) return undefined;
  const asked = { ...filter.value, any_angle: undefined, ignore: movingCrates.value };
  const answer = unlessRefused(() => open.world.distanceField(exits.value, asked));
  if (answer?.status !== 'ok') return undefined;
  const farthest = answer.distances.reduce<number>((most, it) => Math.max(most, it ?? 0), 0);
  return { ...answer, farthest };
});
