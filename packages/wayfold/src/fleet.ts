// What only a crowd on a graph can do.

import type { CrowdCommand } from './generated/api.js';
import type * as T from './types.js';

/**
 * The orders of a crowd on a graph, and what befalls its vehicles. Those are put, directed and stepped
 * through `world.crowd`.
 *
 * @example
 * world.crowd.putAgent({ id: 'truck', position: 'Charger' });
 * world.fleet.putOrder({ id: 'o1', pickup: 'Dock', dropoff: 'Store', dwell: 2 });
 * const delivered = world.crowd.step(60).filter(({ event }) => event === 'delivered');
 */
export class Fleet {
  readonly #send: (command: CrowdCommand) => T.Answer;

  /** @internal */
  constructor(send: (command: CrowdCommand) => T.Answer) {
    this.#send = send;
  }

  /** It goes to the vehicle with no task that can be at its pick-up soonest. */
  putOrder(order: T.TransportOrder): void {
    this.#send({ put_order: order });
  }

  /** Cancels an order, or forgets one that is done. */
  removeOrder(id: string): void {
    this.#send({ remove_order: id });
  }

  /** Stops a vehicle where it is. Without `seconds` it has broken down, and 0 lets it go on. */
  holdAgent(hold: T.Hold): void {
    this.#send({ hold_agent: hold });
  }

  /** Says how far a real vehicle has got, in a crowd that was reset with `release`. */
  reportAgent(whereabouts: T.Whereabouts): void {
    this.#send({ report_agent: whereabouts });
  }

  /** How the orders, the vehicles and the lanes have fared so far. */
  report(): T.FleetReport {
    return (this.#send({ fleet_report: true }) as { fleet: T.FleetReport }).fleet;
  }
}
