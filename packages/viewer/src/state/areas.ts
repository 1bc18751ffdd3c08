// The names and costs of the map's areas. They are the world's own, so they are saved with it.

import { computed, shallowRef } from 'vue';
import type { Area } from 'wayfold';
import type { OpenMap } from '../maps/open-map.js';
import { COLORS, areaColor } from '../palette.js';
import { edit, map, onReset, onRestore } from './map.js';

const MUD = { name: 'Mud', cost: 5 };
/** A bake gives the last area to its drops and jumps. */
const LAST_FREE = 254;

/** Those that the user has set, by number. */
const changed = shallowRef(new Map<number, Area>());

onReset(() => (changed.value = new Map()));
onRestore(({ world }) => changed.value.forEach((area) => world.putArea(area)));

function describe({ report }: OpenMap, area: number): Area {
  const stored = report.area_defaults.find((it) => it.area === area);
  return changed.value.get(area) ?? stored ?? { area };
}

export function colorOf(open: OpenMap, area: number): number {
  return describe(open, area).name === MUD.name ? COLORS.mud : areaColor(open.report.kind, area);
}

/** Those that some ground or some link has. */
export const areas = computed(() => {
  const open = map.value;
  if (!open || open.report.kind === 'graph') return [];
  const ground = open.report.areas.map(({ area }) => area);
  const all = new Set([...ground, ...open.report.links.flatMap(({ area }) => area ?? [])]);
  return [...all].map((area) => ({
    ...describe(open, area),
    color: ground.includes(area) ? colorOf(open, area) : COLORS.link,
  }));
});

export function changeArea(number: number, change: Omit<Area, 'area'>): void {
  if (!map.value) return;
  const area = { ...describe(map.value, number), ...change };
  edit((world) => {
    world.putArea(area);
    changed.value = new Map(changed.value).set(number, area);
  });
}

/** The area that the brush paints as mud. The first call gives the world one. */
export function mudArea({ report }: OpenMap): number {
  const named = [...changed.value.values(), ...report.area_defaults];
  const known = named.find(({ name }) => name === MUD.name);
  if (known) return known.area;
  let free = LAST_FREE;
  while (free > 1 && [...named, ...areas.value].some(({ area }) => area === free)) free--;
  changeArea(free, MUD);
  return free;
}
