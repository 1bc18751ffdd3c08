// A world, kept in step with a scene.

import type { Mesh, Object3D, Vector3, Vector3Like } from 'three';
import type { BakeOptions, Level } from '../bake/index.js';
import type { MeshOptions } from '../create.js';
import { WayfoldError } from '../error.js';
import type { Filter, FoundRoute, Query, Unreachable } from '../types.js';
import type { LiveWorld } from '../worlds/live.js';
import type { World } from '../worlds/world.js';
import { Agent, type AgentOptions } from './agent.js';
import { drawsOf } from './draws.js';
import { TrackedObstacle, type ObstacleOptions } from './obstacle.js';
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
 * A world with objects as its obstacles and agents. All positions are in world space.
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

  constructor(
    readonly world: Kind,
    /** What the baker assumed or found wrong, in sentences for people. */
    readonly notes: readonly string[] = [],
  ) {}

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
    const [triangles, remarks] = read(level, { include, layers, area, obstacle });
    const { bake } = await import('../bake/index.js');
    const { world, notes } = await bake(triangles, settings);
    return new Navigation(world, [...remarks, ...notes]);
  }

  /** Takes meshes that are already a navmesh. */
  static async fromNavMesh(
    navmesh: Object3D,
    options: MeshOptions & Omit<MeshSelection, 'obstacle'> = {},
  ): Promise<Navigation> {
    const { include, layers, area, ...settings } = options;
    const [triangles, notes] = read(navmesh, { include, layers, area });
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
    this.#obstacles.forEach((obstacle) => obstacle.update());
    const { crowd } = this.world;
    if (crowd.ids.length === 0) return;
    const events = crowd.step(Math.min(seconds, LONGEST_FRAME));
    crowd.ids.forEach((id, number) => this.#agents.get(id)?.place(number));
    for (const { agent, ...event } of events) this.#agents.get(agent)?.onEvent?.(event);
  }
}

/** The triangles, with a note on any meshes that the caller's camera may draw after all. */
function read(root: Object3D, selection: MeshSelection): [Level, string[]] {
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
  return [triangulate(draws, selection), notes];
}

function freeId(
  isTaken: (id: string) => boolean,
  object: Object3D,
  wanted: string | undefined,
): string {
  const id = wanted ?? (object.name && !isTaken(object.name) ? object.name : `object ${object.id}`);
  if (isTaken(id)) throw new WayfoldError('invalid_argument', `"${id}" has already been added`);
  return id;
}
