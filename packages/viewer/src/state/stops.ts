// Why a route cannot pass a stop. The engine calls a stop by its place in `via`, and the page by its number.

import type { Reason } from 'wayfold';
import { metres } from '../words.js';

/** `stop` counts from 0. */
export function aboutStop(reason: Reason, stop: number): string {
  const name = `stop ${stop + 1}`;
  const { code, distance = 0, aside = 0, rise = 0, radius = 0, obstacles = [], gap } = reason;
  const areas = reason.areas?.map((it) => it.name || `area ${it.area}`).join(', ');
  const [from, to] = reason.restricted_edge ?? [];
  const details = [
    areas && `the excluded ground of ${areas} is the cause`,
    from && `the edge from “${from}” to “${to}” does not allow this load`,
    gap && `the nearest island is ${metres(gap.distance)} away`,
  ];
  const side = `${metres(aside)} to the side of and ${metres(Math.abs(rise))} ${rise < 0 ? 'below' : 'above'}`;
  const causes: Partial<Record<Reason['code'], string>> = {
    goal_off_map: `${name} is ${metres(distance)} off the map: ${side} the nearest walkable point`,
    blocked: `the way to ${name} is blocked by ${obstacles.map((id) => `“${id}”`).join(', ')}`,
    too_narrow: `the way to ${name} is too narrow for a radius of ${metres(radius)}`,
    too_low: `the way to ${name} is too low`,
    too_steep: `the way to ${name} is too steep`,
    budget: `the search ran out of steps before ${name}`,
  };
  return [causes[code] ?? `no route leads by way of ${name}`, ...details]
    .filter(Boolean)
    .join('; ');
}
