// An agent that moves an object.

import { Matrix4, Vector3, type Object3D, type Vector3Like } from 'three';
import { WayfoldError } from '../error.js';
import { refuseUnknown } from '../input.js';
import type {
  AgentSettings,
  AgentState,
  MotionEvent,
  Pace,
  Point,
  Reason,
  Task,
  Zone,
} from '../types.js';
import type { LiveWorld } from '../worlds/live.js';
import { refreshMatrix } from './matrices.js';
import { toPlace, toPoint, toVector, upVector, type PlaceLike } from './vectors.js';

export interface AgentOptions extends Partial<
  Omit<AgentSettings, 'position' | 'heading' | 'goal'>
> {
  /** How far the object's origin is above its feet. The default is 0. */
  height_offset?: number;
  /** The way that the model faces before it is turned. The default is +Z; or +X, where Z is up. */
  forward?: Vector3Like;
}

/**
 * A member of the world's crowd. Each `Navigation.update` sets its object's position and rotation;
 * or, if it is a `player`, reads its position.
 *
 * @example
 * const agent = navigation.addAgent(character, { height_offset: 0.9, forward: new Vector3(0, 0, -1) });
 * agent.onEvent = ({ event }) => console.log(event);
 * agent.patrol([new Vector3(8, 0, 0), new Vector3(-8, 0, 0)], { pause: 2 });
 */
export class Agent {
  /** Called when it arrives, reaches a stop, enters or leaves a link, or picks up or delivers an order. */
  onEvent: ((event: MotionEvent) => void) | undefined;
  /** Its level velocity, in metres a second. */
  readonly velocity = new Vector3();
  readonly #world: LiveWorld;
  readonly #settings: Omit<AgentSettings, 'position'>;
  readonly #up: Vector3;
  readonly #offset: Vector3;
  /** From the model's own axes to those in which it faces +X, with +Y up. */
  readonly #unturn: Matrix4;
  /** Where the engine last had its feet. */
  readonly #placed = new Vector3(NaN);

  /** @internal */
  constructor(
    world: LiveWorld,
    readonly object: Object3D,
    readonly id: string,
    options: AgentOptions,
  ) {
    const { height_offset = 0, forward, task, ...settings } = options;
    this.#world = world;
    this.#settings = { ...settings, id };
    this.#up = upVector(world.up);
    this.#offset = this.#up.clone().multiplyScalar(height_offset);
    const ahead = toVector(forward ?? (world.up === 'z' ? [1, 0, 0] : [0, 0, 1]));
    if (!(ahead.projectOnPlane(this.#up).length() > 0)) {
      throw new WayfoldError('invalid_argument', 'forward must be a level direction');
    }
    this.#unturn = facing(new Matrix4(), ahead, this.#up).transpose();
    const position = this.#feet();
    ahead.applyQuaternion(object.quaternion);
    if (object.parent) ahead.transformDirection(object.parent.matrixWorld);
    const isLevel = ahead.projectOnPlane(this.#up).length() > 1e-6;
    const heading = isLevel ? toPoint(ahead) : undefined;
    world.crowd.putAgent({ ...this.#settings, position, heading, task });
  }

  /**
   * Walks there, by way of any stops, and plans again whenever the world changes. For a goal that
   * moves, `chase` it.
   */
  goTo(
    goal: PlaceLike,
    { via, pause, ...others }: Pick<Task, 'pause'> & { via?: PlaceLike[] } = {},
  ): void {
    refuseUnknown(others);
    this.#direct({ goal: toPlace(goal), via: via?.map(toPlace), pause });
  }

  /** Walks to whichever place or region is nearest. With `leave`, it is then in nobody's way. */
  goToAny(goals: (PlaceLike | Zone)[], { leave, ...others }: Pick<Task, 'leave'> = {}): void {
    refuseUnknown(others);
    this.#direct({ goals: goals.map((it) => (isZone(it) ? it : toPlace(it))), leave });
  }

  /** Walks along these points, and round whatever is put between them. */
  goAlong(route: PlaceLike[]): void {
    this.#direct({ route: route.map(toPlace) });
  }

  /** Keeps a place `distance` behind another agent and `aside` to its left, at its pace. */
  follow(
    leader: Agent,
    { distance, aside, ...others }: Pick<Task, 'distance' | 'aside'> = {},
  ): void {
    refuseUnknown(others);
    this.#direct({ follow: leader.id, distance, aside });
  }

  /** Keeps at least `distance` from another agent, or a point. */
  flee(threat: Agent | Vector3Like, distance: number): void {
    this.#direct({ flee: threat instanceof Agent ? threat.id : toPoint(threat), distance });
  }

  /** Ends its crossing of a `manual` link. Until then, the object is yours to move. */
  finishLink(): void {
    this.#world.crowd.finishLink(this.id);
  }

  /** Its task, as it would be given now. */
  get task(): Task | undefined {
    return this.state && this.#world.crowd.settings([this.id])[0]?.task;
  }

  /** Goes to each stop in turn, round and round, and waits `pause` seconds at each. */
  patrol(stops: PlaceLike[], { pause, ...others }: Pick<Task, 'pause'> = {}): void {
    refuseUnknown(others);
    this.#direct({ patrol: stops.map(toPlace), pause });
  }

  /** Keeps within `distance` of another agent, or of a point. Call it again to move the point. */
  chase(quarry: Agent | Vector3Like, { distance, ...others }: Pick<Task, 'distance'> = {}): void {
    refuseUnknown(others);
    this.#direct({ chase: quarry instanceof Agent ? quarry.id : toPoint(quarry), distance });
  }

  /** Walks from one random point to the next, and waits `pause` seconds at each. */
  wander(
    center: Vector3Like,
    radius: number,
    { pause, ...others }: Pick<Task, 'pause'> = {},
  ): void {
    refuseUnknown(others);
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
    return this.#world.crowd.reason(this.id);
  }

  /** What is left of its route, from where it is. */
  get route(): Vector3[] {
    return this.#world.crowd.route(this.id).map(toVector);
  }

  /** @internal */
  report(): void {
    if (this.#settings.player && this.state) this.#world.crowd.moveAgent(this.id, this.#feet());
  }

  /** @internal */
  place(number: number): void {
    const { object } = this;
    const { positions, headings, velocities } = this.#world.crowd;
    this.velocity.fromArray(velocities, 3 * number);
    const hasStayed = this.#placed.equals(feet.fromArray(positions, 3 * number));
    this.#placed.copy(feet);
    // The engine holds an agent still on a manual link, while the game moves its object.
    if (this.#settings.player || (hasStayed && this.state === 'on_link')) return;
    heading.fromArray(headings, 3 * number);
    up.copy(this.#up);
    object.position.copy(feet).add(this.#offset);
    if (object.parent) {
      // A parent's rotation alone would leave out its mirror.
      refreshMatrix(object.parent);
      matrix.copy(object.parent.matrixWorld).invert();
      object.position.applyMatrix4(matrix);
      heading.transformDirection(matrix).projectOnPlane(up.transformDirection(matrix));
    }
    object.quaternion.setFromRotationMatrix(facing(matrix, heading, up).multiply(this.#unturn));
  }

  #feet(): Point {
    refreshMatrix(this.object);
    return toPoint(this.object.getWorldPosition(feet).sub(this.#offset));
  }

  #direct(task: Task): void {
    this.#world.crowd.directAgent({ id: this.id, task });
  }
}

const feet = new Vector3();
const [heading, up, across, matrix] = [new Vector3(), new Vector3(), new Vector3(), new Matrix4()];

function isZone(goal: PlaceLike | Zone): goal is Zone {
  return typeof goal === 'object' && ['box', 'cylinder', 'polygon'].some((key) => key in goal);
}

/** Makes `turn` take +X to `ahead`, and +Y to `upward`. */
function facing(turn: Matrix4, ahead: Vector3, upward: Vector3): Matrix4 {
  return turn.makeBasis(ahead.normalize(), upward, across.crossVectors(ahead, upward));
}
