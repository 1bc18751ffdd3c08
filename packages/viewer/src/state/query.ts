// What the user asks of the map.

import { computed, reactive } from 'vue';
import type { Algorithm, Filter, Place, Query, Report } from 'wayfold';
import { map, onReset, onRestore, revision } from './map.js';

export type Directions = 'four' | 'eight' | 'any';

/** The area that the brush paints as mud. */
export const MUD = 255;
const MUD_COST = 5;

interface Choices {
  start?: Place;
  goal?: Place;
  stops: Place[];
  algorithm: Algorithm;
  directions: Directions;
  smooth: boolean;
  loaded: boolean;
  /** Of a metre in each area. One that is not here costs 1. */
  costs: Record<number, number>;
  excluded: number[];
}

export const choices = reactive<Choices>({
  stops: [],
  algorithm: 'auto',
  directions: 'eight',
  smooth: false,
  loaded: false,
  costs: {},
  excluded: [],
});

onReset(({ source, report }) => {
  const priced = report.area_defaults.filter((it) => !it.excluded);
  [choices.start, choices.goal] = source.ends ?? [];
  choices.stops = [];
  choices.algorithm = 'auto';
  choices.costs = Object.fromEntries(priced.map(({ area, cost }) => [area, cost]));
  choices.excluded = report.area_defaults.filter((it) => it.excluded).map((it) => it.area);
  priceMud(report);
});
onRestore(({ report }) => priceMud(report));

/** A map that uses that area for something else keeps its own cost. */
function priceMud(report: Report): void {
  if (report.kind === 'grid' && report.areas.every(({ area }) => area !== MUD)) {
    choices.costs = { [MUD]: MUD_COST, ...choices.costs };
  }
}

export const filter = computed((): Filter => {
  const report = map.value?.report;
  if (!report || report.kind === 'graph') return { loaded: choices.loaded };
  const present = new Set(report.areas.map(({ area }) => area));
  const costs = Object.entries(choices.costs).filter(([area]) => present.has(Number(area)));
  const excluded = choices.excluded.filter((area) => present.has(area) && !(area in choices.costs));
  const ground = { area_costs: Object.fromEntries(costs), excluded_areas: excluded };
  if (report.kind === 'navmesh') return ground;
  const { directions } = choices;
  return { ...ground, diagonal: directions !== 'four', any_angle: directions === 'any' };
});

/** Those that can answer on this map with these choices. */
export const algorithms = computed(() => map.value?.world.algorithms(filter.value) ?? []);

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

/** The open map, for what has to be worked out again whenever its world changes. */
export const current = computed(() => map.value && { map: map.value, revision: revision.value });
