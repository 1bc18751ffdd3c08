// Times engines in turns on the same queries, and checks their routes.

import type { Point } from 'wayfold';
import { item, type Ends } from './data.js';

export interface Engine {
  name: string;
  /** Readies a query untimed, and gives the call to time. */
  prepare(ends: Ends): () => unknown;
  /** The route's points, or none if it found no route. */
  points(ends: Ends): Point[];
}

/** An engine whose call is `search`, and whose result `points` can read. */
export function engine<Result>(
  name: string,
  search: (ends: Ends) => Result,
  points: (result: Result, ends: Ends) => Point[],
): Engine {
  return {
    name,
    prepare: (ends) => () => search(ends),
    points: (ends) => points(search(ends), ends),
  };
}

export interface Standing {
  name: string;
  /** In milliseconds. */
  mean: number;
  /** The mean share by which its routes are longer than the first engine's. */
  excess: number;
  /** Routes that are missing, miss an end, or are shorter than the first engine's. */
  failed: number;
}

/** A query's time is its best over the rounds. The first engine's routes count as the shortest. */
export function race(engines: Engine[], queries: Ends[], rounds: number): Standing[] {
  const lengths = engines.map((it) => queries.map((ends) => lengthOf(it.points(ends), ends)));
  for (const it of engines) warm(it, queries);
  const times = engines.map(() => queries.map(() => Infinity));
  for (let round = 1; round <= rounds; round++) {
    console.error(`Round ${round} of ${rounds}`);
    engines.forEach((it, number) => {
      const best = item(times, number);
      queries.forEach((ends, at) => {
        const call = it.prepare(ends);
        const start = performance.now();
        call();
        best[at] = Math.min(performance.now() - start, item(best, at));
      });
    });
  }
  return engines.map(({ name }, number) => {
    const ratios = item(lengths, number).map((length, at) => length / item(item(lengths, 0), at));
    const sound = ratios.filter((ratio) => ratio > 1 - 1e-4);
    const failed = ratios.length - sound.length;
    return { name, mean: mean(item(times, number)), excess: mean(sound) - 1, failed };
  });
}

/** A fast engine ends its first pass before V8 has optimised it. */
function warm(it: Engine, queries: Ends[]): void {
  const until = performance.now() + 1000;
  for (let at = 0; performance.now() < until; at++)
    it.prepare(item(queries, at % queries.length))();
}

/** NaN, unless the route joins the ends. */
function lengthOf(points: Point[], { from, to }: Ends): number {
  const distance = (a: Point, b: Point | undefined) =>
    b ? Math.hypot(a[0] - b[0], a[2] - b[2]) : NaN;
  if (!(distance(from, points[0]) < 0.01 && distance(to, points.at(-1)) < 0.01)) return NaN;
  return points.slice(1).reduce((sum, point, at) => sum + distance(point, points[at]), 0);
}

function mean(numbers: number[]): number {
  return numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
}
