// One walker on one route.

import type { Engine, Walker } from '../wasm/engine.js';
import { readEvents } from './events.js';
import { list, refuseUnknown, whole } from './input.js';
import { Handle } from './handle.js';
import type { FoundRoute, MotionEvent, Pace, Point } from './types.js';

/** A route, or any polyline as `{ points }`. */
export type Followable = Pick<FoundRoute, 'points' | 'stops' | 'order' | 'pivots' | 'links'>;

/**
 * Moves along a route at a steady speed, whatever the frame rate, and ends on its last point.
 *
 * @example
 * const follower = world.follow({ points: [[1, 0, 1], [9, 0, 9]] }, { speed: 2 });
 * // In each frame:
 * follower.advance(1 / 60);
 * const [x, y, z] = follower.position;
 */
export class Follower {
  readonly #walker: Handle<Walker>;

  /** @internal */
  constructor(engine: Pick<Engine, 'follow'>, route: Followable, pace: Pace = {}) {
    const { points, stops, order, pivots, links = [] } = route;
    const walker = engine.follow(
      new Float64Array(Array.from(list("the route's points", points)).flat()),
      whole(Uint32Array, 'stops', stops),
      whole(Uint32Array, 'order', order),
      whole(Uint32Array, 'pivots', pivots),
      links.map((link) => link.id),
      new Float64Array(links.flatMap((link) => [link.point, link.cost, link.duration ?? -1])),
    );
    this.#walker = new Handle(walker);
    this.setPace(pace);
  }

  /** Moves on, and gives what happened in that time. */
  advance(seconds: number): MotionEvent[] {
    const events: (MotionEvent & { agent?: string })[] = readEvents(
      this.#walker.use((walker) => walker.advance(seconds)),
    );
    events.forEach((event) => delete event.agent);
    return events;
  }

  /** What is left out stays as it is. */
  setPace({ speed, turn_rate, look_ahead, ...others }: Pace): void {
    refuseUnknown(others);
    this.#walker.use((walker) => walker.set_pace(speed, turn_rate, look_ahead));
  }

  get position(): Point {
    return this.#pose().slice(0, 3) as Point;
  }

  /** The way that it faces, as a level unit vector. */
  get heading(): Point {
    return this.#pose().slice(3, 6) as Point;
  }

  /** How far along the route it is. */
  get distance(): number {
    return this.#pose()[6] ?? 0;
  }

  get arrived(): boolean {
    return this.#pose()[7] === 1;
  }

  /** Frees its memory now. Otherwise the garbage collector does. */
  dispose(): void {
    this.#walker.dispose();
  }

  #pose(): number[] {
    return [...this.#walker.use((walker) => walker.pose())];
  }
}
