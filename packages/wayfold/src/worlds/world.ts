// A world with every call.

import type * as wasm from '../../wasm/engine.js';
import type * as level from '../../wasm/level.js';
import { WayfoldError } from '../error.js';
import { Fleet } from '../fleet.js';
import { Follower, type Followable } from '../follower.js';
import { geometryOf, type Geometry } from '../geometry.js';
import { refuseUnknown, whole } from '../input.js';
import { Port, type Calls } from '../port.js';
import { SlicedSearch } from '../search.js';
import type * as T from '../types.js';
import { encode, encodeJson } from '../wire.js';
import { ask } from './lite.js';
import { LiveWorld } from './live.js';

/** What the `engine` and `level` modules share. */
type Engine = Omit<wasm.Engine, 'put_cells' | 'snapshot'> & { snapshot(): Engine };

/**
 * A map of any kind, with the obstacles, links and agents that are on it now.
 *
 * @example
 * const world = await load('/level.wayfold');
 * world.putObstacle({ id: 'cart', box: { center: [4, 0.5, 4], size: [1, 1, 2] } });
 * const route = world.findPath({ from: [1, 0, 1], to: [9, 0, 9] });
 */
export class World extends LiveWorld {
  /** The orders and mishaps of `crowd`, on a graph. */
  readonly fleet = new Fleet((command) => this.request(command));
  /** @internal */
  onDispose: (() => void) | undefined;
  readonly #engine: Port<Engine>;

  /** @internal */
  constructor(engine: Engine) {
    const port = new Port(engine);
    super(port);
    this.#engine = port;
  }

  /** Whether its map was baked as `editable`. */
  get takesPieces(): boolean {
    return this.#engine.use((engine) => engine.takes_pieces());
  }

  /**
   * Adds a part of the scene, which unlike an obstacle can add floor, and bakes the tiles that it
   * touches on this thread. Putting an id again moves that piece. `rebake` does it in a Worker.
   *
   * @example
   * const positions = [8, 0, 4, 8, 0, 6, 14, 0, 6, 14, 0, 4];
   * world.putPiece({ id: 'bridge', positions, indices: [0, 1, 2, 0, 2, 3] });
   */
  putPiece(piece: T.Piece): void {
    this.send({ put_piece: piece });
  }

  hasPiece(id: string): boolean {
    return this.#engine.use((engine) => engine.has_piece(id));
  }

  removePiece(id: string): void {
    this.send({ remove_piece: id });
  }

  /**
   * Blocks or frees cells of a grid, and gives them an area. They are numbered as in `geometry`. The
   * map is built again, without its index, and `reset` then goes back only as far as this call.
   * Obstacles, links, areas and agents carry over.
   *
   * @example
   * world.putCells([41, 42], { area: 3 });
   */
  putCells(
    cells: ArrayLike<number>,
    { blocked = false, area = 0, ...others }: { blocked?: boolean; area?: number },
  ): void {
    refuseUnknown(others);
    if (this.kind !== 'grid') {
      throw new WayfoldError('invalid_edit', `cells are for grids, and this map is a ${this.kind}`);
    }
    const [numbers, [byte = 0]] = [
      whole(Uint32Array, 'cells', cells),
      whole(Uint8Array, 'area', [area]),
    ];
    this.#engine.use((engine) => (engine as Calls<wasm.Engine>).put_cells(numbers, blocked, byte));
    this.crowd.outdate();
  }

  /** Begins a search that is run a slice at a time, on the world as it is now. */
  startSearch(query: T.Query): SlicedSearch {
    const request = encode(query, 'invalid_query');
    return new SlicedSearch(this.#engine.use((engine) => engine.start_search(request)));
  }

  /** The cost of the best route from each of `from` to each of `to`. */
  costMatrix(from: T.Place[], to = from, filter?: T.Filter): T.CostMatrix | T.Unreachable {
    return ask(this.#engine, 'cost_matrix', { from, to, ...filter });
  }

  /**
   * How far everywhere is from the nearest of `goals`; or only the given `points`.
   *
   * @example
   * const field = world.distanceField([[1, 0, 1], [9, 0, 9]], { spacing: 0.5 });
   * if (field.status === 'ok') console.log(field.points[0], field.distances[0]);
   */
  distanceField(
    goals: T.Goal[],
    options?: T.Filter & { points?: T.Place[]; spacing?: number },
  ): T.DistanceField | T.Unreachable {
    return ask(this.#engine, 'distance_field', { goals, ...options });
  }

  /**
   * Timetables by which vehicles on a grid or a graph never meet.
   *
   * @example
   * const plan = world.planFleet({ vehicles: [{ id: 'a', from: 'Dock', to: 'Store' }] });
   * console.log(plan.status === 'complete' ? plan.plans : plan.reason.message);
   */
  planFleet(query: T.FleetQuery & T.Filter): T.FleetPlan | T.Unreachable {
    return ask(this.#engine, 'plan_fleet', query);
  }

  /** Measures any polyline: its validity, detour, clearance and sharpest turn. */
  judgePath(route: T.Point[], filter?: T.Filter): T.PathReport {
    return ask(this.#engine, 'judge_path', { route, ...filter });
  }

  /** Equal worlds share it. A query that carries another `digest` is refused. */
  digest(): string {
    return ask<{ digest: string }>(this.#engine, 'digest', {}).digest;
  }

  /** The obstacles, links, areas and pieces that are here now. */
  contents(): T.WorldContents {
    return ask(this.#engine, 'world', {});
  }

  /** Carries out any request of `wayfold batch`, given as an object or as JSON. */
  request(request: object | string): T.Answer {
    const numbers =
      typeof request === 'string' ? encodeJson(request) : encode(request, 'invalid_query');
    const answer = this.#engine.answer((engine) => engine.request(numbers));
    this.crowd.outdate();
    return answer as T.Answer;
  }

  /** Starts one walker along a route, with no regard to obstacles or agents. */
  follow(route: Followable, pace?: T.Pace): Follower {
    return this.#engine.use((engine) => new Follower(engine, route, pace));
  }

  /** The map's size, islands, areas and repairs. */
  report(): T.Report {
    return this.#engine.answer((engine) => engine.report()) as T.Report;
  }

  /** The algorithms that can answer `query` on this map, `auto` first. */
  algorithms(query: Partial<T.Query> = {}): T.Algorithm[] {
    const request = encode({ from: [0, 0, 0], to: [0, 0, 0], ...query }, 'invalid_query');
    return this.#engine.answer((engine) => engine.algorithms(request)) as T.Algorithm[];
  }

  /** The map as flat arrays, for drawing. Obstacles are not cut out of it. */
  geometry(): Geometry {
    return this.#engine.use((engine) => geometryOf(engine.geometry(), this.kind));
  }

  /**
   * Nine numbers for each triangle of the ground on which the centre of an agent with this `radius`,
   * `height`, `climb` and `slope` can be. Obstacles are not cut out of it.
   */
  groundFor(filter: T.Filter): Float64Array {
    const request = encode({ from: [0, 0, 0], to: [0, 0, 0], ...filter }, 'invalid_query');
    return this.#engine.use((engine) => engine.ground_for(request));
  }

  /**
   * The content of a `.wayfold` file of the map, its index, and the present obstacles, links,
   * areas and pieces. With `editable: false` it has the ground that the pieces make, and takes no more of them.
   */
  save({ editable = true, ...others }: { editable?: boolean } = {}): Uint8Array<ArrayBuffer> {
    refuseUnknown(others);
    return this.#engine.use((engine) => engine.save(editable)) as Uint8Array<ArrayBuffer>;
  }

  override snapshot(): World {
    return new World(this.#engine.use((engine) => engine.snapshot()));
  }

  override dispose(): void {
    this.onDispose?.();
    super.dispose();
  }

  /**
   * For a world of the `level` module.
   * @internal
   */
  level<Result>(call: (engine: Calls<level.Engine>) => Result): Result {
    return this.#engine.use((engine) => call(engine as Calls<level.Engine>));
  }
}
