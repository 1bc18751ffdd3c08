// The shape of the agent that routes are for.

import { computed, ref } from 'vue';
import type { Filter } from 'wayfold';
import type { OpenMap } from '../maps/open-map.js';
import { map, onReset } from './map.js';

export type Shape = Pick<Filter, 'radius' | 'height' | 'climb' | 'slope'>;

export interface Limit {
  key: keyof Shape;
  /** That of the map's own agent, which is one end of the range. */
  own: number;
  min: number;
  max: number;
  step: number;
}

export const PRESETS: Record<string, Shape> = {
  Usual: {},
  Wheelchair: { radius: 0.4, climb: 0.03, slope: 6 },
  Large: { radius: 0.6, height: 2.4 },
};

/** A key that is left out is as the map's own agent has it. */
export const wanted = ref<Shape>({});

onReset(() => (wanted.value = {}));

function limitsOf({ report, layout }: OpenMap): Limit[] {
  if (report.kind === 'graph') return [];
  const [{ radius }, { bake }] = [report.agent, report];
  const step = layout.unit < 1 ? 0.01 : 0.05;
  const width = { own: radius, min: radius, max: radius + Math.ceil(layout.unit), step };
  if (!bake) return [{ key: 'radius', ...width }];
  const { height, climb, slope } = bake;
  return [
    { key: 'radius', ...width },
    { key: 'height', own: height, min: height, max: 2 * height, step },
    { key: 'climb', own: climb, min: 0, max: climb, step: 0.01 },
    { key: 'slope', own: slope, min: 0, max: slope, step: 1 },
  ];
}

/** What this map can be asked for. */
export const limits = computed(() => (map.value ? limitsOf(map.value) : []));

/** As much of `asked` as this map can honour, and as differs from its own agent. */
export function within(asked: Shape): Shape {
  const given = limits.value.flatMap(({ key, own, min, max }) => {
    const value = Math.min(Math.max(asked[key] ?? own, min), max);
    return Math.abs(value - own) > 1e-9 ? [[key, value] as const] : [];
  });
  return Object.fromEntries(given);
}

export const shape = computed(() => within(wanted.value));
