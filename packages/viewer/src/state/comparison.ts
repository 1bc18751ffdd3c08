// The same query, answered by every algorithm that can.

import type { Algorithm, FoundRoute, Point, Query } from 'wayfold';
import type { OpenMap } from '../maps/open-map.js';
import { nodesOf } from '../maps/polyline.js';
import { Recording, type Sets } from '../maps/recording.js';
import { found, solve } from './plan.js';
import { algorithms, keepsToCells } from './query.js';

/** A browser's clock is coarse, so a quick search is repeated for this many milliseconds. */
const ROUND = 2;
/** Rounds are run for this many milliseconds, and the best counts: the machine may be busy. */
const ALL_ROUNDS = 100;

export interface Entry {
  algorithm: Algorithm;
  route?: FoundRoute;
  points: Point[];
  sets: Sets;
  work: number;
  milliseconds: number;
}

/** `auto` is only another name for one of the others, unless the map has an index or it is alone. */
export function rivals({ report }: OpenMap): Algorithm[] {
  const all = algorithms.value;
  return report.index || all.length < 2 ? all : all.filter((it) => it !== 'auto');
}

export function enter(map: OpenMap, asked: Query, algorithm: Algorithm): Entry {
  const query = { ...asked, algorithm };
  const outcome = solve(map.world, query);
  const route = found(outcome);
  return {
    algorithm,
    route,
    points: route ? nodesOf(map, route, keepsToCells.value) : [],
    sets: new Recording(map, query).setsAfter(Infinity),
    work: outcome.work,
    milliseconds: bestTime(() => map.world.findPath(query)),
  };
}

function bestTime(job: () => unknown): number {
  let best = Infinity;
  for (const end = performance.now() + ALL_ROUNDS; performance.now() < end || best === Infinity;) {
    const start = performance.now();
    let runs = 0;
    for (; performance.now() - start < ROUND || runs === 0; runs++) job();
    best = Math.min(best, (performance.now() - start) / runs);
  }
  return best;
}
