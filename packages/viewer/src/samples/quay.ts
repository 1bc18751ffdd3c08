// Two banks of a canal, with something for each agent: stairs and a ramp, a narrow gate and a low
// arch, a stone to jump by, and a bridge that can be moved.

import type { Mesh } from 'three';
import { bake } from 'wayfold/bake';
import { pieceOf, type Bridge } from '../maps/bridge.js';
import { BAKE_KEYS } from '../maps/settings.js';
import type { Source } from '../maps/source.js';
import { Blocks, around, type Span } from './blocks.js';

const [SLAB, PLASTER, PALE, WATER] = [0xe4dfd3, 0xf6f3ec, 0xe8c597, 0x3f7fb8];
const [BLUE, GREEN, SLATE] = [0x5b8fc7, 0x5fb3a1, 0x64748b];
const [TERRACE, STEPS] = [0.8, 4];
const BANK: Span = [-1.2, 0];
const BRIDGE: Bridge = { id: 'Bridge 1', position: [4, 0, 6.5], isTurned: false };

class Quay extends Blocks {
  constructor() {
    super();
    this.box(SLAB, [-14, 2], BANK, [-9, 9]);
    this.box(SLAB, [6, 14], BANK, [-9, 9]);
    this.box(PALE, [3.2, 4.8], BANK, [-8, -6]);
    this.solid(WATER, [2, 6], [-1.2, -0.9], [-9, 9]);
    this.#terrace();
    this.#wall();
    this.solid(BLUE, [8.5, 11], [0, 1.6], [-2.5, 2.5]);
    this.solid(GREEN, [11.2, 13.4], [0, 1.2], [-0.5, 2.5]);
    this.solid(SLATE, around(-6.5, 2.6), [0, 0.5], around(3, 2.6));
    this.plant(-6.5, 0.5, 3);
    this.plant(13, 0, -8);
  }

  #terrace(): void {
    this.box(SLAB, [-14, -6], [0, TERRACE], [-9, -4]);
    for (let step = 1; step < STEPS; step++) {
      const back = -6 + (STEPS - 1 - step) * 0.4;
      this.box(PALE, [back, back + 0.4], [0, (step * TERRACE) / STEPS], [-9, -6]);
    }
    this.solid(PLASTER, [-6.2, -6], [TERRACE, TERRACE + 0.6], [-6, -4]);
    // The ramp rises by under 5°, and has a kerb.
    this.#slope(this.box(PALE, [-14, -11.6], [0, TERRACE], [-4, 6]), 0);
    this.#slope(
      this.solid(PLASTER, [-11.6, -11.4], [0, TERRACE + 0.5], [-4, 6]),
      0.5 / (TERRACE + 0.5),
    );
  }

  /** Lowers the near end of a box to a share of its height. */
  #slope(box: Mesh, share: number): void {
    box.geometry = box.geometry.clone();
    const corners = box.geometry.getAttribute('position');
    for (let at = 0; at < corners.count; at++) {
      if (corners.getZ(at) > 0) corners.setY(at, share * corners.getY(at));
    }
    box.geometry.computeVertexNormals();
  }

  #wall(): void {
    const x: Span = [-2.15, -1.85];
    for (const z of [
      [-9, -7.4],
      [-6.5, -1.9],
      [1.4, 5.5],
    ] satisfies Span[]) {
      this.solid(PLASTER, x, [0, 1.1], z);
    }
    for (const z of [-1.7, 1.2]) this.solid(PLASTER, around(-2, 0.4), [0, 2.1], around(z, 0.4));
    this.solid(SLATE, around(-2, 0.5), [2.1, 2.4], [-2, 1.5]);
  }
}

export const quay: Source = {
  name: 'Quay',
  ends: [
    [-11, TERRACE, -7],
    [11, 0, -6],
  ],
  exits: [
    [-9, 0, 8.5],
    [13.5, 0, 6],
  ],
  bridges: [BRIDGE],
  async make({ scene }, control) {
    const scenery = new Quay();
    const settings = { drop: 1, jump: 1.5, ...scene, editable: true, index: false };
    const baked = await bake(scenery.level(), { ...settings, ...control });
    baked.world.putPiece(pieceOf(BRIDGE, 'y'));
    const choices = BAKE_KEYS.filter((key) => !['grid', 'floor', 'editable'].includes(key));
    return { ...baked, scenery, choices };
  },
};
