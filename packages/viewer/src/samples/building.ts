// A two-storey building with two flights of stairs, baked in the page. Its front is cut away.

import { bake } from 'wayfold/bake';
import { BAKE_KEYS } from '../maps/settings.js';
import type { Source } from '../maps/source.js';
import { Blocks, around, type Span } from './blocks.js';

const [SLAB, PLASTER, WOOD, PALE] = [0xe4dfd3, 0xf6f3ec, 0xd9a066, 0xe8c597];
const [BLUE, SLATE] = [0x5b8fc7, 0x64748b];
const [UPPER, STEPS] = [3, 15];
const CARPET = 1;

class Building extends Blocks {
  constructor() {
    super();
    this.#shell();
    this.#stairs([-10.8, -8.6]);
    this.#stairs([8.6, 10.8]);
    this.#groundFloor();
    this.#upperFloor();
  }

  #shell(): void {
    this.box(SLAB, [-11, 11], [-0.5, 0], [-8, 8]);
    this.box(SLAB, [-11, 11], [UPPER - 0.25, UPPER], [-8, -1.5]);
    this.solid(PLASTER, [-11.2, 11.2], [-0.5, 5], [-8.2, -8]);
    this.solid(PLASTER, [-11.2, -11], [-0.5, 5], [-8, -1.5]);
    this.solid(PLASTER, [-11.2, -11], [-0.5, 0.5], [-1.5, 8]);
    this.solid(PLASTER, [-8.6, 8.6], [UPPER, UPPER + 0.45], [-1.65, -1.5]);
    for (const x of [-8.4, -2.8, 2.8, 8.4]) {
      this.solid(PLASTER, around(x, 0.35), [0, UPPER - 0.25], [-1.9, -1.55]);
    }
    for (const x of [-8, -4.8, 0, 4.8, 8])
      this.solid(0xa9cdea, around(x, 2), [3.8, 4.7], [-8, -7.96]);
  }

  #stairs(x: Span): void {
    const tread = 0.34;
    for (let step = 1; step <= STEPS; step++) {
      const back = -1.5 + (STEPS - step) * tread;
      this.box(PALE, x, [0, (step * UPPER) / STEPS], [back, back + tread]);
    }
  }

  #groundFloor(): void {
    const wall: Span = [0, 1.1];
    this.solid(PLASTER, [-4.6, -4.4], wall, [0.6, 8]);
    this.solid(PLASTER, [-4.4, -1.4], wall, [2.4, 2.6]);
    this.solid(PLASTER, [3.4, 3.6], wall, [-1.5, 4.6]);
    this.solid(PLASTER, [3.6, 6], wall, [4.4, 4.6]);
    this.solid(BLUE, [-4.2, -3.3], [0, 0.55], [4, 7]);
    this.solid(WOOD, [-2.3, -1.3], [0, 0.45], [4.7, 6.3]);
    this.solid(WOOD, [4.4, 7], [0, 0.8], [0.6, 1.8]);
    this.solid(SLATE, [-6, 0], [0, 1.8], [-8, -7.3]);
    this.box(SLAB, [-0.4, 2.6], [0, 0.02], [3.6, 7.2]).userData.area = CARPET;
    this.plant(10, 0, 7);
    this.plant(-5.4, 0, 7.2);
    this.plant(2.6, 0, -0.6);
  }

  #upperFloor(): void {
    const wall: Span = [UPPER, UPPER + 1.1];
    this.solid(PLASTER, [-2.9, -2.7], wall, [-8, -3.6]);
    this.solid(PLASTER, [2.7, 2.9], wall, [-6, -1.65]);
    this.solid(PLASTER, [-6.4, -2.9], wall, [-3.8, -3.6]);
    // This room has no door, so it is an island.
    this.solid(PLASTER, [7.4, 7.6], wall, [-8, -5.2]);
    this.solid(PLASTER, [7.6, 11], wall, [-5.4, -5.2]);
    this.solid(WOOD, [-0.7, 0.7], [UPPER, UPPER + 0.75], [-5.8, -4]);
    this.solid(BLUE, [-10.8, -10], [UPPER, UPPER + 0.55], [-7.4, -4.8]);
    this.plant(-3.6, UPPER, -7.2);
    this.plant(6.6, UPPER, -7.2);
  }
}

export const building: Source = {
  name: 'Building',
  ends: [
    [0, 0, 0.5],
    [-5.5, UPPER, -6],
  ],
  exits: [
    [-7, 0, 7.5],
    [7.5, 0, 7.5],
  ],
  async make({ scene }, control) {
    const scenery = new Building();
    const baked = await bake(scenery.level(), { ...scene, ...control });
    baked.world.putArea({ area: CARPET, name: 'Carpet' });
    return { ...baked, scenery, choices: BAKE_KEYS };
  },
};
