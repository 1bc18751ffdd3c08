// The agents of one world.

import type * as wasm from '../wasm/navmesh.js';
import { readEvents } from './events.js';
import type { CrowdCommand } from './generated/api.js';
import type { Calls, Port } from './port.js';
import type * as T from './types.js';
import { encode, pointsOf } from './wire.js';

type Engine = Calls<wasm.Engine>;

/**
 * Agents that find their own routes, avoid one another, and replan when the world changes.
 *
 * `positions`, `headings` and `velocities` have three numbers for each of `ids`. Read them again after
 * each step: that writes over the old arrays, or replaces them if the number of agents has changed.
 *
 * @example
 * world.crowd.putAgent({ id: 'ann', position: [1, 0, 1], goal: [9, 0, 9], speed: 2 });
 * // In each frame:
 * world.crowd.step(1 / 60);
 * const [x, y, z] = world.crowd.positions;
 */
export class Crowd {
  readonly #engine: Port<Engine>;
  #ids: string[] | undefined;
  #arrays = split(new Float64Array(1));
  #isCurrent = false;
  #reasons: Map<string, T.Reason | undefined> | undefined;

  /** @internal */
  constructor(engine: Port<Engine>) {
    this.#engine = engine;
  }

  /** Adds an agent. Putting an id again moves that agent, and gives it the new settings. */
  putAgent(agent: T.AgentSettings): void {
    this.#command({ put_agent: agent });
  }

  /** Changes an agent's goal, task or pace. What is left out stays as it is. */
  directAgent(orders: T.AgentOrders): void {
    this.#send({ direct_agent: orders });
  }

  /** Puts a `player`, or an agent on a `manual` link, where the game has it. */
  moveAgent(id: string, position: T.Point): void {
    this.#send({ move_agent: { id, position } });
    this.#isCurrent = false;
  }

  /** Ends an agent's crossing of a `manual` link, which the game has played. */
  finishLink(id: string): void {
    this.#send({ finish_link: id });
  }

  /** Each agent, or those with these ids, as `putAgent` takes it, with its task. */
  settings(ids?: string[]): T.AgentSettings[] {
    const request = encode({ list_agents: true, agents: ids }, 'invalid_query');
    const answer = this.#engine.answer((engine) => engine.request(request));
    return (answer as { settings: T.AgentSettings[] }).settings;
  }

  removeAgent(id: string): void {
    this.#command({ remove_agent: id });
  }

  /** Removes every agent, and starts again with these settings. */
  reset(options: T.CrowdOptions = {}): void {
    this.#command({ new_crowd: options });
  }

  /** Moves everyone on, and gives what happened in that time. */
  step(seconds: number): T.CrowdEvent[] {
    this.#isCurrent = false;
    this.#reasons = undefined;
    return readEvents(this.#engine.use((engine) => engine.step(seconds)));
  }

  /** In the order in which the agents were added. */
  get ids(): readonly string[] {
    return (this.#ids ??= this.#engine.use((engine) => engine.agent_ids()));
  }

  get positions(): Float64Array {
    return this.#current().positions;
  }

  /** The way that each agent faces, as a level unit vector. */
  get headings(): Float64Array {
    return this.#current().headings;
  }

  get velocities(): Float64Array {
    return this.#current().velocities;
  }

  /** The seconds that have been stepped. */
  get time(): number {
    return this.#current().all[0] ?? 0;
  }

  /** What an agent is doing, if there is one with this id. */
  state(id: string): T.AgentState | undefined {
    return this.#engine.use((engine) => engine.agent_state(id)) as T.AgentState | undefined;
  }

  /** Why an agent cannot reach its goal, if it cannot. */
  reason(id: string): T.Reason | undefined {
    this.#reasons ??= new Map(this.agents().map((agent) => [agent.id, agent.reason]));
    return this.#reasons.get(id);
  }

  /** What is left of an agent's route, from where it is. */
  route(id: string): T.Point[] {
    return pointsOf(this.#engine.use((engine) => engine.agent_route(id)));
  }

  /** All about each agent, with the reason if it is blocked, and on request the rest of its route. */
  agents({ routes = false } = {}): T.AgentReport[] {
    const answer = this.#engine.answer((engine) => engine.agents(routes));
    return (answer as { agents: T.AgentReport[] }).agents;
  }

  /** @internal */
  outdate(): void {
    this.#ids = this.#reasons = undefined;
    this.#isCurrent = false;
  }

  #command(command: CrowdCommand): void {
    this.#send(command);
    this.outdate();
  }

  #send(command: CrowdCommand): void {
    this.#reasons = undefined;
    this.#engine.use((engine) => engine.request(encode(command, 'invalid_query')));
  }

  #current() {
    if (this.#isCurrent) return this.#arrays;
    // They are copied, since a view of wasm memory dies when that grows.
    this.#engine.use((engine) => engine.publish_agents());
    const numbers = this.#engine.numbers();
    if (numbers.length === this.#arrays.all.length) this.#arrays.all.set(numbers);
    else this.#arrays = split(numbers.slice());
    this.#isCurrent = true;
    return this.#arrays;
  }
}

function split(all: Float64Array) {
  const size = (all.length - 1) / 3;
  const part = (number: number) => all.subarray(1 + number * size, 1 + (number + 1) * size);
  return { all, positions: part(0), headings: part(1), velocities: part(2) };
}
