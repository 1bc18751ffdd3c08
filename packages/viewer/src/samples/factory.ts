// A factory's one-way roads, on a lattice of 30 by 30 points a metre apart. The node "x.z" is at (x, z).

import { fromRoads, type Road } from 'wayfold';
import type { Source } from '../maps/source.js';
import { Blocks, around } from './blocks.js';

const LAST = 29;
const AISLES = [0, 6, 12, 17, 23, LAST];

/** The roads along a straight line of the lattice. */
function line([x, z]: [number, number], [toX, toZ]: [number, number]): Road[] {
  const [stepX, stepZ] = [Math.sign(toX - x), Math.sign(toZ - z)];
  const id = (at: number) => `${x + at * stepX}.${z + at * stepZ}`;
  const length = Math.abs(toX - x) + Math.abs(toZ - z);
  return Array.from({ length }, (_, at) => ({ begin: id(at), end: id(at + 1) }));
}

/** Aisles run in turn one way and the other, so that the outer four make a ring. */
function roads(): Road[] {
  const aisles = AISLES.flatMap((at, number) => {
    const [from, to] = number % 2 === 0 ? [0, LAST] : [LAST, 0];
    return [...line([from, at], [to, at]), ...line([at, to], [at, from])];
  });
  const bay = [...line([14, 17], [14, 14]), ...line([14, 14], [14, 17])];
  const deadEnd = line([23, 26], [26, 26]);
  return [...aisles, ...bay, ...deadEnd];
}

function racks(blocks: Blocks, x: number, z: number): void {
  for (const row of [z - 0.9, z + 0.9]) {
    blocks.box(0x5b8fc7, around(x, 3.2), [0, 0.55], around(row, 0.9));
    [-1.05, 0, 1.05].forEach((along, at) => {
      const height = 0.35 + 0.2 * ((at + Math.round(x + row)) % 3);
      const color = at === 1 ? 0xe8c597 : 0xd9a066;
      blocks.box(color, around(x + along, 0.8), [0.55, 0.55 + height], around(row, 0.7));
    });
  }
}

function machine(blocks: Blocks, x: number, z: number): void {
  blocks.box(0xf3f1ea, around(x, 3), [0, 0.7], around(z, 2.4));
  blocks.box(0x5fb3a1, around(x - 0.6, 1.4), [0.7, 1.4], around(z, 1.8));
  blocks.box(0x64748b, around(x + 0.8, 0.8), [0.7, 0.85], around(z, 1.6));
}

function pallets(blocks: Blocks, x: number, z: number): void {
  blocks.box(0xd9a066, around(x - 0.7, 1.1), [0, 1], around(z - 0.6, 1.1));
  blocks.box(0xe8c597, around(x + 0.7, 1.1), [0, 0.6], around(z - 0.6, 1.1));
  blocks.box(0xe8c597, around(x - 0.7, 1.1), [0, 0.5], around(z + 0.7, 1.1));
}

/** What stands between the aisles, row by row: racks, a machine, pallets or nothing. */
const FLOOR_PLAN = ['rrprr', 'mmpmr', 'pp pp', 'rmpmm', 'rrpr '];
const FITTINGS: Record<string, typeof racks> = { r: racks, m: machine, p: pallets };

function scenery(): Blocks {
  const blocks = new Blocks();
  const middle = (at: number) => ((AISLES[at] ?? 0) + (AISLES[at + 1] ?? 0)) / 2;
  blocks.box(0xdfe2e6, [-1.5, LAST + 1.5], [-0.6, -0.02], [-1.5, LAST + 1.5]);
  FLOOR_PLAN.forEach((letters, row) => {
    Array.from(letters).forEach((it, column) =>
      FITTINGS[it]?.(blocks, middle(column), middle(row)),
    );
  });
  return blocks;
}

export const factory: Source = {
  name: 'Factory',
  ends: ['0.26', '26.6'],
  stations: ['3.0', '20.0', '9.6', '29.9', '3.12', '14.14', '26.17', '9.23', '0.20', '20.29'],
  make: async () => ({ world: await fromRoads(roads()), scenery: scenery() }),
};
