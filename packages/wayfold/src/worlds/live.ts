// A map with obstacles, links and agents that come and go.

import type * as wasm from '../../wasm/navmesh.js';
import { Crowd } from '../crowd.js';
import { Port, type Calls } from '../port.js';
import type * as T from '../types.js';
import { encode } from '../wire.js';
import { LiteWorld } from './lite.js';

type Engine = Calls<wasm.Engine>;

/** A map, with the obstacles, links and agents that are on it now. */
export class LiveWorld extends LiteWorld {
  /** The agents in this world. */
  readonly crowd: Crowd;
  readonly #engine: Port<Engine>;

  /** @internal */
  constructor(engine: Port<Engine>) {
    super(engine);
    this.#engine = engine;
    this.crowd = new Crowd(engine);
  }

  /**
   * Applies all of the edits, or none.
   *
   * @example
   * world.edit([{ remove_obstacle: 'door' }, { remove_link: 'window' }]);
   */
  edit(edits: T.Edit[]): void {
    this.send({ edits });
  }

  /**
   * Blocks the floor, or marks it as an area. Putting an id again moves that obstacle.
   *
   * @example
   * world.putObstacle({ id: 'post', cylinder: { center: [4, 1, 4], radius: 0.5, height: 2 } });
   */
  putObstacle(obstacle: T.Obstacle): void {
    this.send({ put_obstacle: obstacle });
  }

  hasObstacle(id: string): boolean {
    return this.#engine.use((engine) => engine.has_obstacle(id));
  }

  /** Switches an obstacle on or off, as a door shuts or opens. It may be so already. */
  switchObstacle(id: string, enabled: boolean): void {
    this.send(enabled ? { enable_obstacle: id } : { disable_obstacle: id });
  }

  removeObstacle(id: string): void {
    this.send({ remove_obstacle: id });
  }

  /**
   * Joins two places, as a lift or a jump does. Putting an id again moves that link.
   *
   * @example
   * world.putLink({ id: 'lift', from: [3, 0, 2], to: [3, 9, 2], cost: 1 });
   */
  putLink(link: T.Link): void {
    this.send({ put_link: link });
  }

  removeLink(id: string): void {
    this.send({ remove_link: id });
  }

  /**
   * Gives an area a name, a cost and a speed, in place of any that it had.
   *
   * @example
   * world.putArea({ area: 3, name: 'swamp', cost: 4, speed: 0.5 });
   */
  putArea(area: T.Area): void {
    this.send({ put_area: area });
  }

  /** Undoes every edit. */
  reset(): void {
    this.send({ reset: true });
  }

  /** A cheap copy with the same obstacles and links and no agents, to be edited by itself. */
  snapshot(): LiveWorld {
    return new LiveWorld(new Port(this.#engine.use((engine) => engine.snapshot())));
  }

  /** @internal */
  protected send(edit: T.Edit | { edits: T.Edit[] }): void {
    const request = encode(edit, 'invalid_edit');
    this.#engine.use((engine) => engine.request(request));
  }
}
