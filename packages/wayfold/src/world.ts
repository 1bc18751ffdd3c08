// A map with its obstacles and links, and every question that can be asked of it.

import { Search, type Engine } from '../wasm/engine.js';
import { Crowd } from './crowd.js';
import { Follower, type Followable } from './follower.js';
import { geometryOf, type Geometry } from './geometry.js';
import { Handle } from './handle.js';
import { toJson } from './input.js';
import { numbersOf, pointsOf } from './module.js';
import { SlicedSearch } from './search.js';
import type * as T from './types.js';

/**
 * A map, with the obstacles, links and agents that are on it now.
 *
 * @example
 * const world = await load('/level.wayfold');
 * world.putObstacle({ id: 'cart', box: { center: [4, 0.5, 4], size: [1, 1, 2] } });
 * const route = world.findPath({ from: [1, 0, 1], to: [9, 0, 9] });
 */
export class World {
  readonly kind: T.MapKind;
  readonly up: T.Up;
  /** The agents in this world. */
  readonly crowd: Crowd;
  readonly #engine: Handle<Engine>;

  /** @internal */
  constructor(engine: Engine) {
    this.#engine = new Handle(engine);
    this.kind = engine.kind() as T.MapKind;
    this.up = engine.is_z_up() ? 'z' : 'y';
    this.crowd = new Crowd(this.#engine);
  }

  /**
   * Finds a route. Check its `status`: only a `complete` one reaches the goal.
   *
   * @example
   * const route = world.findPath({ from: [1, 0, 1], to: [9, 0, 9], area_costs: { 3: 10 } });
   * console.log(route.status === 'complete' ? route.points : route.reason?.message);
   */
  findPath(query: T.Query): T.Route {
    if (!isPlain(query)) return this.#ask('path', query);
    const { from, to } = query;
    return this.#engine.use((engine) => {
      const json = engine.find_path(from[0], from[1], from[2], to[0], to[1], to[2]);
      return json === undefined ? plainRoute(numbersOf(engine)) : (JSON.parse(json) as T.Route);
    });
  }

  /** Begins a search that is run a slice at a time, on the world as it is now. */
  startSearch(query: T.Query): SlicedSearch {
    const json = toJson(query, 'invalid_query');
    return new SlicedSearch(this.#engine.use((engine) => new Search(engine, json)));
  }

  /** The algorithms that can answer `query` on this map, `auto` first. */
  algorithms(query: Partial<T.Query> = {}): T.Algorithm[] {
    const json = toJson({ from: [0, 0, 0], to: [0, 0, 0], ...query }, 'invalid_query');
    const names = this.#engine.use((engine) => engine.algorithms(json));
    return names.split(' ').filter(Boolean) as T.Algorithm[];
  }

  /** How many polygons, cells or nodes the last search expanded. */
  get work(): number {
    return this.#engine.use((engine) => engine.work());
  }

  /** The nearest walkable point, however far away it is. */
  nearestPoint(point: T.Point, filter?: T.Filter): T.PointAnswer {
    return this.#ask('nearest_point', { point, ...filter });
  }

  /** The height of the floor under a point. */
  groundHeight(point: T.Point, filter?: T.Filter): T.HeightAnswer | T.Unreachable {
    return this.#ask('ground_height', { point, ...filter });
  }

  /** Walks straight toward `to`, and stops at the first wall. */
  raycast(from: T.Point, to: T.Point, filter?: T.Filter): T.RayAnswer | T.Unreachable {
    return this.#ask('raycast', { from, to, ...filter });
  }

  /** Moves toward `to`, sliding along walls. */
  slide(from: T.Point, to: T.Point, filter?: T.Filter): T.PointAnswer | T.Unreachable {
    return this.#ask('slide', { from, to, ...filter });
  }

  /** The nearest edge of the walkable space, within `reach`. */
  nearestWall(
    point: T.Point,
    options?: T.Filter & { reach?: number },
  ): T.WallAnswer | T.Unreachable {
    return this.#ask('nearest_wall', { point, ...options });
  }

  /** Whether there is a route. This is often known without a search. */
  reachable(from: T.Place, to: T.Place, filter?: T.Filter): T.ReachableAnswer | T.Unreachable {
    return this.#ask('reachable', { from, to, ...filter });
  }

  /** A walkable point. The same seed, a whole number, gives the same one. */
  randomPoint(
    seed: number,
    options?: T.Filter & { within?: T.Sphere },
  ): T.PointAnswer | T.Unreachable {
    return this.#ask('random_point', { seed, ...options });
  }

  /** The cost of the best route from each of `from` to each of `to`. */
  costMatrix(from: T.Place[], to = from, filter?: T.Filter): T.CostMatrix | T.Unreachable {
    return this.#ask('cost_matrix', { from, to, ...filter });
  }

  /** Whether a route can still be walked, and what is in its way. */
  checkPath(route: T.Place[], filter?: T.Filter): T.PathCheck {
    return this.#ask('check_path', { route, ...filter });
  }

  /** Measures any polyline: its validity, detour, clearance and sharpest turn. */
  judgePath(route: T.Point[], filter?: T.Filter): T.PathReport {
    return this.#ask('judge_path', { route, ...filter });
  }

  /**
   * Applies all of the edits, or none.
   *
   * @example
   * world.edit([{ remove_obstacle: 'door' }, { remove_link: 'window' }]);
   */
  edit(edits: T.Edit[]): void {
    this.#edit({ edits });
  }

  /**
   * Blocks the floor, or marks it as an area. Putting an id again moves that obstacle.
   *
   * @example
   * world.putObstacle({ id: 'post', cylinder: { center: [4, 1, 4], radius: 0.5, height: 2 } });
   */
  putObstacle(obstacle: T.Obstacle): void {
    this.#edit({ put_obstacle: obstacle });
  }

  hasObstacle(id: string): boolean {
    return this.#engine.use((engine) => engine.has_obstacle(id));
  }

  removeObstacle(id: string): void {
    this.#edit({ remove_obstacle: id });
  }

  /**
   * Joins two places, as a lift or a jump does. Putting an id again moves that link.
   *
   * @example
   * world.putLink({ id: 'lift', from: [3, 0, 2], to: [3, 9, 2], cost: 1 });
   */
  putLink(link: T.Link): void {
    this.#edit({ put_link: link });
  }

  removeLink(id: string): void {
    this.#edit({ remove_link: id });
  }

  /** Undoes every edit. */
  reset(): void {
    this.#edit({ reset: true });
  }

  /** Equal worlds share it. A query that carries another `digest` is refused. */
  digest(): string {
    return this.#ask<{ digest: string }>('digest', {}).digest;
  }

  /** The obstacles and links that are here now. */
  contents(): T.WorldContents {
    return this.#ask('world', {});
  }

  /** Carries out any request of `wayfold batch`, given as an object or as JSON. */
  request(request: object | string): T.Answer {
    const json = typeof request === 'string' ? request : toJson(request, 'invalid_query');
    const answer = this.#send(json) as T.Answer;
    this.crowd.outdate();
    return answer;
  }

  /** Starts one walker along a route, with no regard to obstacles or agents. */
  follow(route: Followable, pace?: T.Pace): Follower {
    return this.#engine.use((engine) => new Follower(engine, route, pace));
  }

  /** The map's size, islands, areas and repairs. */
  report(): T.Report {
    return JSON.parse(this.#engine.use((engine) => engine.report())) as T.Report;
  }

  /** The map as flat arrays, for drawing. Obstacles are not cut out of it. */
  geometry(): Geometry {
    return this.#engine.use((engine) => geometryOf(engine.geometry(), this.kind));
  }

  /** The content of a `.wayfold` file of the map, its index, and the present obstacles and links. */
  save(): Uint8Array<ArrayBuffer> {
    return this.#engine.use((engine) => engine.save()) as Uint8Array<ArrayBuffer>;
  }

  /** A cheap copy with the same obstacles and links and no agents, to be edited by itself. */
  snapshot(): World {
    return new World(this.#engine.use((engine) => engine.snapshot()));
  }

  /** Frees its memory now. Otherwise the garbage collector does. */
  dispose(): void {
    this.#engine.dispose();
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- `ask` decides it
  #ask<Answer>(ask: string, question: object): Answer {
    return this.#send(toJson({ ...question, ask }, 'invalid_query')) as Answer;
  }

  #edit(edit: T.Edit | { edits: T.Edit[] }): void {
    this.#send(toJson(edit, 'invalid_edit'));
  }

  #send(json: string): unknown {
    return JSON.parse(this.#engine.use((engine) => engine.request(json)));
  }
}

/** Whether the query is two points and nothing else, and so can do without JSON. */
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
