// An agent that moves an object.

import { Quaternion, Vector3, type Object3D, type Vector3Like } from 'three';
import { WayfoldError } from '../error.js';
import type {
  AgentReport,
  AgentSettings,
  AgentState,
  MotionEvent,
  Pace,
  Reason,
  Task,
} from '../types.js';
import type { World } from '../world.js';
import { toPlace, toPoint, toVector, upVector, type PlaceLike } from './vectors.js';

export interface AgentOptions extends Partial<Omit<AgentSettings, 'position' | 'goal'>> {
  /** How far the object's origin is above its feet. The default is 0. */
  height_offset?: number;
  /** The way that the model faces before it is turned. The default is +Z; or +X, where Z is up. */
  forward?: Vector3Like;
}

/**
 * A member of the world's crowd. Each `Navigation.update` sets its object's position and rotation.
 *
 * @example
 * const agent = navigation.addAgent(character, { height_offset: 0.9, forward: new Vector3(0, 0, -1) });
 * agent.onEvent = ({ event }) => console.log(event);
 * agent.patrol([new Vector3(8, 0, 0), new Vector3(-8, 0, 0)], 2);
 */
export class Agent {
  /** Called when it arrives, reaches a stop, or enters or leaves a link. */
  onEvent: ((event: MotionEvent) => void) | undefined;
  /** Its level velocity, in metres a second. */
  readonly velocity = new Vector3();
  readonly #world: World;
  readonly #settings: Omit<AgentSettings, 'position'>;
  readonly #up: Vector3;
  readonly #offset: Vector3;
  readonly #forward: Vector3;

  /** @internal */
  constructor(
    world: World,
    readonly object: Object3D,
    readonly id: string,
    options: AgentOptions,
  ) {
    const { height_offset = 0, forward, task, ...settings } = options;
    this.#world = world;
    this.#settings = { ...settings, id };
    this.#up = upVector(world.up);
    this.#offset = this.#up.clone().multiplyScalar(height_offset);
    this.#forward = toVector(forward ?? (world.up === 'z' ? [1, 0, 0] : [0, 0, 1]));
    if (!(this.#forward.projectOnPlane(this.#up).length() > 0)) {
      throw new WayfoldError('invalid_argument', 'forward must be a level direction');
    }
    const position = toPoint(object.getWorldPosition(new Vector3()).sub(this.#offset));
    world.crowd.putAgent({ ...this.#settings, position, task });
  }

  /** Walks there, and plans again whenever the world changes. */
  goTo(goal: PlaceLike): void {
    this.#direct({ goal: toPlace(goal) });
  }

  /** Goes to each stop in turn, round and round, and waits `pause` seconds at each. */
  patrol(stops: PlaceLike[], pause?: number): void {
    this.#direct({ patrol: stops.map(toPlace), pause });
  }

  /** Keeps within `distance` of another agent, or of a point. Call it again to move the point. */
  chase(quarry: Agent | Vector3Like, distance?: number): void {
    this.#direct({ chase: quarry instanceof Agent ? quarry.id : toPoint(quarry), distance });
  }

  /** Walks from one random point to the next, and waits `pause` seconds at each. */
  wander(center: Vector3Like, radius: number, pause?: number): void {
    this.#direct({ wander: { center: toPoint(center), radius }, pause });
  }

  /** Drops its task. */
  stop(): void {
    this.#direct({});
  }

  /** What is left out stays as it is. */
  setPace(pace: Pace): void {
    this.#world.crowd.directAgent({ ...pace, id: this.id });
    Object.assign(this.#settings, pace);
  }

  /** Puts its feet somewhere else at once. It keeps its task. */
  teleport(place: PlaceLike): void {
    this.#world.crowd.putAgent({ ...this.#settings, position: toPlace(place) });
  }

  /** It has none once it is removed. */
  get state(): AgentState | undefined {
    return this.#world.crowd.state(this.id);
  }

  /** Why it cannot reach its goal, if it cannot. */
  get reason(): Reason | undefined {
    return this.#report(false)?.reason;
  }

  /** What is left of its route, from where it is. */
  get route(): Vector3[] {
    return this.#report(true)?.route?.map(toVector) ?? [];
  }

  /** @internal */
  place(number: number): void {
    const { object } = this;
    const { positions, headings, velocities } = this.#world.crowd;
    this.velocity.fromArray(velocities, 3 * number);
    heading.fromArray(headings, 3 * number);
    const cosine = this.#forward.dot(heading);
    const sine = across.crossVectors(this.#forward, heading).dot(this.#up);
    object.position.fromArray(positions, 3 * number).add(this.#offset);
    object.quaternion.setFromAxisAngle(this.#up, Math.atan2(sine, cosine));
    if (!object.parent) return;
    object.quaternion.premultiply(object.parent.getWorldQuaternion(turn).invert());
    object.parent.worldToLocal(object.position);
  }

  #direct(task: Task): void {
    this.#world.crowd.directAgent({ id: this.id, task });
  }

  #report(routes: boolean): AgentReport | undefined {
    return this.#world.crowd.agents({ routes }).find((agent) => agent.id === this.id);
  }
}

const [heading, across, turn] = [new Vector3(), new Vector3(), new Quaternion()];
