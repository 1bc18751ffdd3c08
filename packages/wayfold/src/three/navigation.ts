// A world, kept in step with a scene.

import type { Mesh, Object3D, Vector3, Vector3Like } from 'three';
import type { BakeOptions } from '../bake/index.js';
import type { MeshOptions } from '../create.js';
import { WayfoldError } from '../error.js';
import type { Filter, FoundRoute, Query, Unreachable } from '../types.js';
import type { LiveWorld } from '../worlds/live.js';
import type { World } from '../worlds/world.js';
import { Agent, type AgentOptions } from './agent.js';
import { drawsOf, type Draw } from './draws.js';
import { freeId } from './ids.js';
import { TrackedObstacle, type ObstacleOptions } from './obstacle.js';
import { TrackedPieces, piecesOf, type PieceOptions } from './pieces.js';
import { triangulate, type MeshSelection } from './triangles.js';
import { toPlace, toPoint, toVector, type PlaceLike } from './vectors.js';

/** A query's keys, but for its two ends. */
export type PathOptions = Omit<Query, 'from' | 'to' | 'via' | 'other_goals'> & {
  via?: PlaceLike[];
  other_goals?: PlaceLike[];
};

/** A route whose points are vectors. An unreachable one has none. */
export type VectorRoute = (Omit<FoundRoute, 'points'> | Unreachable) & { points: Vector3[] };

/** After a pause, such as in a hidden tab, agents go on from where they were. */
const LONGEST_FRAME = 0.25;

/**
 * A world with objects as its obstacles, pieces and agents. All positions are in world space.
 *
 * @example
 * const navigation = await Navigation.bake(level, { radius: 0.4 });
 * navigation.addObstacle(cart);
 * navigation.addAgent(character, { speed: 3 }).goTo(new Vector3(8, 0, 0));
 * // In each frame:
 * navigation.update(1 / 60);
 */
export class Navigation<Kind extends LiveWorld = World> {
  readonly #obstacles = new Map<string, TrackedObstacle>();
  readonly #agents = new Map<string, Agent>();
  #pieces: TrackedPieces;

  constructor(
    readonly world: Kind,
    /** What the baker assumed or found wrong, in sentences for people. */
    readonly notes: readonly string[] = [],
  ) {
    this.#pieces = new TrackedPieces(world);
  }

  /**
   * Bakes what is drawn of a level into a navmesh, or a grid. Leave out whatever moves.
   *
   * @example
   * const navigation = await Navigation.bake(level, { area: (mesh) => (mesh.name === 'mud' ? 3 : 0) });
   */
  static async bake(
    level: Object3D,
    options: BakeOptions & MeshSelection = {},
  ): Promise<Navigation> {
    const { include, layers, area, obstacle, ...settings } = options;
    const [draws, remarks] = read(level, { include, layers });
    const [pieces, ids] = piecesOf(draws);
    const triangles = { ...triangulate(draws, { area, obstacle }), pieces };
    const { bakeForPieces } = await import('../bake/pieces.js');
    const { world, notes } = await bakeForPieces(triangles, settings);
    const navigation = new Navigation(world, [...remarks, ...notes]);
    navigation.#pieces = new TrackedPieces(world, ids, { layers, area, obstacle });
    return navigation;
  }

  /** Takes meshes that are already a navmesh. */
  static async fromNavMesh(
    navmesh: Object3D,
    options: MeshOptions & Omit<MeshSelection, 'obstacle'> = {},
  ): Promise<Navigation> {
    const { include, layers, area, ...settings } = options;
    const [draws, notes] = read(navmesh, { include, layers });
    const triangles = triangulate(draws, { area });
    const { fromTriangles } = await import('../create.js');
    return new Navigation(await fromTriangles(triangles, settings), notes);
  }

  /**
   * Finds a route. Check its `status`: only a `complete` one reaches the goal.
   *
   * @example
   * const route = navigation.findPath(character.position, new Vector3(8, 0, 0), { smooth: true });
   * scene.add(new RouteHelper(route));
   */
  findPath(
    from: PlaceLike,
    to: PlaceLike,
    { via, other_goals, ...options }: PathOptions = {},
  ): VectorRoute {
    const query: Query = { ...options, from: toPlace(from), to: toPlace(to) };
    if (via) query.via = via.map(toPlace);
    if (other_goals) query.other_goals = other_goals.map(toPlace);
    const route = this.world.findPath(query);
    return { ...route, points: route.status === 'unreachable' ? [] : route.points.map(toVector) };
  }

  /** The nearest walkable point, however far away it is. */
  nearestPoint(position: Vector3Like, filter?: Filter): Vector3 | undefined {
    const { point } = this.world.nearestPoint(toPoint(position), filter);
    return point ? toVector(point) : undefined;
  }

  /** Where a move toward `to` ends, sliding along walls. There is no end if `from` is off the map. */
  slide(from: Vector3Like, to: Vector3Like, filter?: Filter): Vector3 | undefined {
    const answer = this.world.slide(toPoint(from), toPoint(to), filter);
    return answer.status === 'ok' && answer.point ? toVector(answer.point) : undefined;
  }

  /**
   * Blocks the floor under an object, wherever it moves.
   *
   * @example
   * const obstacle = navigation.addObstacle(cart, { shape: 'cylinder' });
   * navigation.remove(obstacle);
   */
  addObstacle(object: Object3D, { id: wanted, ...options }: ObstacleOptions = {}): TrackedObstacle {
    const id = freeId(
      (it) => this.#obstacles.has(it) || this.world.hasObstacle(it),
      object,
      wanted,
    );
    const obstacle = new TrackedObstacle(this.world, object, id, options);
    this.#obstacles.set(id, obstacle);
    return obstacle;
  }

  /**
   * Makes an object part of the level, wherever it moves, so that it can be walked on as well as stand
   * in the way. It may be one that was baked with the level. A browser bakes it in a Worker, and until
   * the promise resolves, routes and agents go by the level as it was.
   *
   * @example
   * await navigation.addPiece(bridge);
   * await navigation.removePiece(bridge);
   */
  addPiece(object: Object3D, options: PieceOptions = {}): Promise<void> {
    return this.#pieces.add(object, options);
  }

  /**
   * Takes out of the level an object and all below it, whether they were added or baked with it; or the
   * piece with an id. The objects stay in the scene.
   */
  removePiece(piece: Object3D | string): Promise<void> {
    return this.#pieces.remove(piece);
  }

  /**
   * Resolves once the world has every piece as it is now.
   *
   * @example
   * bridge.position.z += 3;
   * await navigation.rebaked();
   */
  rebaked(): Promise<void> {
    return this.#pieces.rebaked();
  }

  /** Makes an agent of an object, on the floor under it. */
  addAgent(object: Object3D, options: AgentOptions = {}): Agent {
    const id = freeId((it) => this.world.crowd.state(it) !== undefined, object, options.id);
    const agent = new Agent(this.world, object, id, options);
    this.#agents.set(id, agent);
    return agent;
  }

  /** Takes an obstacle or an agent out of the world. Its object stays in the scene. */
  remove(member: TrackedObstacle | Agent): void {
    const { id } = member;
    if (this.#agents.get(id) === member) {
      this.#agents.delete(id);
      if (this.world.crowd.state(id)) this.world.crowd.removeAgent(id);
    } else if (this.#obstacles.get(id) === member) {
      this.#obstacles.get(id)?.clear();
      this.#obstacles.delete(id);
    }
  }

  /** Call it once a frame, with the seconds since the last. At most a quarter of a second counts. */
  update(seconds: number): void {
    this.#pieces.update();
    this.#obstacles.forEach((obstacle) => obstacle.update());
    const { crowd } = this.world;
    if (crowd.ids.length === 0) return;
    this.#agents.forEach((agent) => agent.report());
    const events = crowd.step(Math.min(seconds, LONGEST_FRAME));
    crowd.ids.forEach((id, number) => this.#agents.get(id)?.place(number));
    for (const { agent, ...event } of events) this.#agents.get(agent)?.onEvent?.(event);
  }
}

/** What is drawn, with a note on any meshes that the caller's camera may draw after all. */
function read(root: Object3D, selection: MeshSelection): [Draw[], string[]] {
  const unseen: Mesh[] = [];
  const draws = drawsOf(root, selection, (mesh) => unseen.push(mesh));
  const notes = unseen.slice(0, selection.layers ? 0 : 1).map(({ name }) => {
    const meshes = `meshes that are not on layer 0 were left out (${unseen.length}, such as "${name}")`;
    return `${meshes}; to take them, give the camera's \`layers\``;
  });
  if (draws.length === 0) {
    const fault = `"${root.name}" has no mesh that is drawn`;
    throw new WayfoldError('invalid_map', [fault, ...notes].join(': '));
  }
  return [draws, notes];
}
