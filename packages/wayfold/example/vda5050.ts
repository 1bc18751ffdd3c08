import type { AgentReport, Waypoint, World } from 'wayfold';

const ORDER_ID = 'shift';

/** One vehicle's traffic, as one VDA 5050 order that is updated for as long as it drives. */
export class Channel {
  #headers = 0;
  /** The last update, its last released node, and whether the vehicle has it. */
  #sent?: { id: number; route: Waypoint[]; end: Waypoint; news: string; isTaken: boolean };

  constructor(readonly id: string) {}

  /** Call it with each message on the topic `state`. */
  onState(world: World, state: State): void {
    if (state.orderId !== ORDER_ID) return;
    if (state.orderUpdateId === this.#sent?.id) this.#sent.isTaken = true;
    world.fleet.reportAgent({ id: this.id, sequence: state.lastNodeSequenceId / 2 });
  }

  /** Call it after each step. It repeats a message until the vehicle has it, as MQTT may lose one. */
  nextOrder({ base = [], horizon = [] }: AgentReport, now: Date) {
    // An update starts at the last node that the one before released.
    const [start, end] = [this.#sent?.end ?? base[0], base.at(-1)];
    const news = JSON.stringify([end?.sequence, horizon]);
    if (start && end && (!this.#sent || (this.#sent.isTaken && news !== this.#sent.news))) {
      const route = [start, ...base.filter((it) => it.sequence > start.sequence), ...horizon];
      this.#sent = { id: (this.#sent?.id ?? -1) + 1, route, end, news, isTaken: false };
    }
    if (!this.#sent || this.#sent.isTaken) return undefined;
    return {
      headerId: this.#headers++,
      timestamp: now.toISOString(),
      version: '2.0.0',
      manufacturer: 'acme',
      serialNumber: this.id,
      orderId: ORDER_ID,
      orderUpdateId: this.#sent.id,
      ...graphOf(this.#sent.route, this.#sent.end),
    };
  }
}

function graphOf(route: Waypoint[], end: Waypoint) {
  const nodes = route.map(({ node, sequence, position: [x, y] }) => ({
    nodeId: node,
    sequenceId: 2 * sequence,
    released: sequence <= end.sequence,
    nodePosition: { x, y, mapId: 'plant' },
    actions: [],
  }));
  const edges = nodes.flatMap(({ nodeId: endNodeId, sequenceId, released }, at) => {
    const startNodeId = nodes[at - 1]?.nodeId;
    if (startNodeId === undefined) return [];
    const edgeId = `${startNodeId}:${endNodeId}`;
    const edge = { edgeId, sequenceId: sequenceId - 1, released, startNodeId, endNodeId };
    return { ...edge, maxSpeed: route[at]?.speed, actions: [] };
  });
  return { nodes, edges };
}

interface State {
  orderId: string;
  orderUpdateId: number;
  lastNodeSequenceId: number;
}
