// Fleets: plans, orders, and the manual's VDA 5050 messages.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { Object3D } from 'three';
import { fromRoads } from 'wayfold';
import { Navigation } from 'wayfold/three';
import { Channel } from '../example/vda5050.js';
import { blocksOf } from './examples.js';
import { PACKAGE, refusal } from './support.js';

/** It is compiled from the standard's JSON schema, and has no types. */
const { validateOrder } = createRequire(import.meta.url)(
  'vda-5050-lib/common/vda-5050-validators-2.0.js',
) as { validateOrder: ((order: unknown) => boolean) & { errors: unknown } };

/** A two-way lane from "0.0" to "18.0", with a siding half way. */
function tee() {
  const roads = ['0.0', '18.0', '9.3'].flatMap((end) => [
    { begin: '9.0', end },
    { begin: end, end: '9.0' },
  ]);
  return fromRoads(roads);
}

const SWAP = [
  { id: 'east', from: '0.0', to: '18.0' },
  { id: 'west', from: '18.0', to: '0.0' },
];

test('two vehicles are planned past each other, or named if they cannot be', async () => {
  const world = await tee();
  const plan = world.planFleet({ vehicles: SWAP });
  assert(plan.status === 'complete' && plan.cost > plan.lower_bound);
  assert.equal(plan.plans[0]?.nodes?.at(-1), '18.0');
  world.putObstacle({ id: 'works', node: '9.3' });
  world.putObstacle({ id: 'fence', edge: ['9.0', '9.3'] });
  const none = world.planFleet({ vehicles: SWAP });
  assert(none.status === 'unreachable');
  assert.deepEqual([none.reason.agents, none.reason.node], [['east', 'west'], '9.0']);
});

test('an order is delivered after a hold, and reported', async () => {
  const { crowd, fleet } = await tee();
  crowd.putAgent({ id: 'v', position: '9.3' });
  fleet.putOrder({ id: 'o', pickup: '0.0', dropoff: '18.0', dwell: 1 });
  fleet.holdAgent({ id: 'v', seconds: 5 });
  assert.deepEqual(crowd.step(60), [
    { agent: 'v', event: 'picked_up', order: 'o' },
    { agent: 'v', event: 'delivered', order: 'o' },
  ]);
  const { orders, vehicles } = fleet.report();
  assert.deepEqual([orders[0]?.state, Math.round(vehicles[0]?.held ?? 0)], ['delivered', 5]);
  fleet.removeOrder('o');
  assert.throws(() => fleet.removeOrder('o'), refusal('invalid_query', /no order "o"/));
});

/** A vehicle that takes orders as VDA 5050 says, and drives to its next node when asked. */
class Vehicle {
  readonly base: string[];
  at = 0;
  #order = { orderId: '', orderUpdateId: 0 };

  constructor(start: string) {
    this.base = [start];
  }

  take(order: NonNullable<ReturnType<Channel['nextOrder']>>): void {
    const { orderId, orderUpdateId, nodes, edges } = order;
    if (orderId === this.#order.orderId && orderUpdateId === this.#order.orderUpdateId) return;
    const [stitch, ...rest] = nodes;
    const end = [this.base.at(-1), 2 * (this.base.length - 1), true];
    assert.deepEqual([stitch?.nodeId, stitch?.sequenceId, stitch?.released], end);
    assert.deepEqual(
      edges.map((edge) => [edge.endNodeId, edge.sequenceId + 1, edge.released]),
      rest.map((node) => [node.nodeId, node.sequenceId, node.released]),
    );
    this.base.push(...rest.filter((node) => node.released).map((node) => node.nodeId));
    this.#order = { orderId, orderUpdateId };
  }

  drive() {
    this.at = Math.min(this.at + 1, this.base.length - 1);
    return { ...this.#order, lastNodeSequenceId: 2 * this.at };
  }
}

test("the manual's VDA 5050 orders pass the schema, and stitch though some are lost", async () => {
  const example = readFileSync(join(PACKAGE, 'example/vda5050.ts'), 'utf8');
  assert.deepEqual(blocksOf(join(PACKAGE, '../../docs/real-vehicles.md')), [example]);

  const world = await tee();
  world.putObstacle({ id: 'slow', edge: ['9.0', '18.0'], speed: 0.5 });
  world.crowd.reset({ release: 5 });
  const pairs = SWAP.map(({ id, from, to }) => {
    world.crowd.putAgent({ id, position: from, goal: to });
    return { channel: new Channel(id), vehicle: new Vehicle(from) };
  });
  const places = () => pairs.map(({ vehicle }) => vehicle.base[vehicle.at]);
  for (let second = 0; second < 40; second++) {
    world.crowd.step(1);
    for (const [number, agent] of world.crowd.agents().entries()) {
      const { channel, vehicle } = pairs[number] ?? assert.fail();
      const order = channel.nextOrder(agent, new Date(1000 * second));
      if (order) {
        const sent: unknown = JSON.parse(JSON.stringify(order));
        assert(validateOrder(sent), JSON.stringify(validateOrder.errors));
        assert(!validateOrder({ ...order, nodes: [{}] }));
        for (const { edgeId, maxSpeed } of order.edges)
          assert.equal(maxSpeed, edgeId.includes('18.0') ? 0.5 : undefined);
        if (order.headerId % 3 !== 0) vehicle.take(order);
      }
      const state = vehicle.drive();
      if (second % 4 !== 1) channel.onState(world, state);
    }
    assert.equal(new Set(places()).size, 2);
  }
  assert.deepEqual(places(), ['18.0', '0.0']);
  assert(SWAP.every(({ id }) => world.crowd.state(id) === 'arrived'));
});

test('a three.js object on a graph serves an order, and hears of it', async () => {
  const navigation = new Navigation(await tee());
  const [truck, heard] = [new Object3D(), new Array<string>()];
  navigation.addAgent(truck).onEvent = ({ event, order }) => heard.push(`${event} ${order}`);
  navigation.world.fleet.putOrder({ id: 'o', pickup: '9.3', dropoff: '18.0' });
  for (let frame = 0; frame < 100; frame++) navigation.update(0.25);
  assert.deepEqual(heard, ['picked_up o', 'delivered o']);
  assert.equal(navigation.world.fleet.report().vehicles[0]?.deliveries, 1);
  assert.deepEqual(truck.position.toArray(), [...navigation.world.crowd.positions]);
  assert(truck.position.x > 8);
});
