// Routes and probes, which every world has.

import type * as wasm from '../../wasm/lite.js';
import type { Calls, Port } from '../port.js';
import type * as T from '../types.js';
import { decode, encode, pointsOf } from '../wire.js';

type Engine = Calls<wasm.Engine>;

/** A map that can be asked for routes, and about its ground. */
export class LiteWorld {
  readonly kind: T.MapKind;
  readonly up: T.Up;
  readonly #engine: Port<Engine>;

  /** @internal */
  constructor(engine: Port<Engine>) {
    this.#engine = engine;
    this.kind = engine.use((it) => it.kind()) as T.MapKind;
    this.up = engine.use((it) => it.is_z_up()) ? 'z' : 'y';
  }

  /**
   * Finds a route. Check its `status`: only a `complete` one reaches the goal.
   *
   * @example
   * const route = world.findPath({ from: [1, 0, 1], to: [9, 0, 9], area_costs: { 3: 10 } });
   * console.log(route.status === 'complete' ? route.points : route.reason?.message);
   */
  findPath(query: T.Query): T.Route {
    if (!isPlain(query)) return ask(this.#engine, 'path', query);
    const { from, to } = query;
    const isBrief = this.#engine.use((engine) =>
      engine.find_path(from[0], from[1], from[2], to[0], to[1], to[2]),
    );
    const numbers = this.#engine.numbers();
    return isBrief ? plainRoute(numbers) : (decode(numbers) as T.Route);
  }

  /** How many polygons, cells or nodes the last search expanded. */
  get work(): number {
    return this.#engine.use((engine) => engine.work());
  }

  /** The nearest walkable point, however far away it is. */
  nearestPoint(point: T.Point, filter?: T.Filter): T.PointAnswer {
    return ask(this.#engine, 'nearest_point', { point, ...filter });
  }

  /** The height of the floor under a point. */
  groundHeight(point: T.Point, filter?: T.Filter): T.HeightAnswer | T.Unreachable {
    return ask(this.#engine, 'ground_height', { point, ...filter });
  }

  /** The area under a point, with its name, cost and speed. */
  areaAt(point: T.Point, filter?: T.Filter): T.AreaAnswer | T.Unreachable {
    return ask(this.#engine, 'area', { point, ...filter });
  }

  /** Walks straight toward `to`, and stops at the first wall. */
  raycast(from: T.Point, to: T.Point, filter?: T.Filter): T.RayAnswer | T.Unreachable {
    return ask(this.#engine, 'raycast', { from, to, ...filter });
  }

  /** Moves toward `to`, sliding along walls. */
  slide(from: T.Point, to: T.Point, filter?: T.Filter): T.PointAnswer | T.Unreachable {
    return ask(this.#engine, 'slide', { from, to, ...filter });
  }

  /** The nearest edge of the walkable space, within `reach`. */
  nearestWall(
    point: T.Point,
    options?: T.Filter & { reach?: number },
  ): T.WallAnswer | T.Unreachable {
    return ask(this.#engine, 'nearest_wall', { point, ...options });
  }

  /** Whether there is a route. This is often known without a search. */
  reachable(from: T.Place, to: T.Place, filter?: T.Filter): T.ReachableAnswer | T.Unreachable {
    return ask(this.#engine, 'reachable', { from, to, ...filter });
  }

  /** A walkable point. The same seed, a whole number, gives the same one. */
  randomPoint(
    seed: number,
    options?: T.Filter & { within?: T.Sphere },
  ): T.PointAnswer | T.Unreachable {
    return ask(this.#engine, 'random_point', { seed, ...options });
  }

  /** Whether a route can still be walked, and what is in its way. */
  checkPath(route: T.Place[], filter?: T.Filter): T.PathCheck {
    return ask(this.#engine, 'check_path', { route, ...filter });
  }

  /** Frees its memory now. Otherwise the garbage collector does. */
  dispose(): void {
    this.#engine.dispose();
  }
}

/** @internal */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- `name` decides it
export function ask<Answer>(port: Port<Engine>, name: string, question: object): Answer {
  const request = encode({ ...question }, 'invalid_query');
  return port.answer((engine) => engine.ask(name, request)) as Answer;
}

/** Whether the query is two points and nothing else, and so can do without the wire. */
function isPlain(query: T.Query | undefined): query is { from: T.Point; to: T.Point } {
  return isPoint(query?.from) && isPoint(query.to) && Object.keys(query).length === 2;
}

function isPoint(place: unknown): place is T.Point {
  return Array.isArray(place) && place.length === 3 && place.every(Number.isFinite);
}

function plainRoute(numbers: Float64Array): T.FoundRoute {
  const at = (index: number) => numbers[index] ?? NaN;
  return {
    status: 'complete',
    points: pointsOf(numbers, 5),
    length: at(0),
    cost: at(1),
    exact: at(2) === 1,
    start_moved: at(3),
    goal_moved: at(4),
  };
}
