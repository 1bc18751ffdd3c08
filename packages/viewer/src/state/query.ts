// What the user asks of the map.

import { computed, reactive } from 'vue';
import type { Algorithm, Filter, Place, Query } from 'wayfold';
import { map, onReset, onRestore, revision } from './map.js';
import { shape } from './shape.js';

export type Directions = 'four' | 'eight' | 'any';

interface Choices {
  start?: Place;
  goal?: Place;
  stops: Place[];
  algorithm: Algorithm;
  directions: Directions;
  smooth: boolean;
  loaded: boolean;
}

export const choices = reactive<Choices>({
  stops: [],
  algorithm: 'auto',
  directions: 'eight',
  smooth: false,
  loaded: false,
});

onReset(({ source }) => {
  [choices.start, choices.goal] = source.ends ?? [];
  [choices.stops, choices.algorithm] = [[], 'auto'];
});
onRestore((_, carry) => {
  [choices.start, choices.goal] = [carry(choices.start), carry(choices.goal)];
  choices.stops = choices.stops.map(carry);
});

/** The open map, for what has to be worked out again whenever its world changes. */
export const current = computed(() => map.value && { map: map.value, revision: revision.value });

export const filter = computed((): Filter => {
  const kind = map.value?.report.kind;
  if (kind === 'graph') return { loaded: choices.loaded };
  if (kind !== 'grid') return shape.value;
  const { directions } = choices;
  return { ...shape.value, diagonal: directions !== 'four', any_angle: directions === 'any' };
});

/** Those that can answer on this map with these choices. */
export const algorithms = computed(() => current.value?.map.world.algorithms(filter.value) ?? []);

/** The chosen one, as long as it can answer. */
export const algorithm = computed({
  get: () => (algorithms.value.includes(choices.algorithm) ? choices.algorithm : 'auto'),
  set: (chosen) => (choices.algorithm = chosen),
});

export const query = computed((): Query | undefined => {
  const { start, goal, stops } = choices;
  if (start === undefined || goal === undefined) return undefined;
  const smooth = choices.smooth && map.value?.hasPositions;
  return { from: start, to: goal, via: stops, algorithm: algorithm.value, smooth, ...filter.value };
});

/** Whether routes go from the centre of one cell to that of the next. */
export const keepsToCells = computed(() => !choices.smooth && choices.directions !== 'any');
