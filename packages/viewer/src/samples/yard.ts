// A yard of 20 by 20 m with boxes in it, on a grid.

import { fromRows } from 'wayfold';
import type { Source } from '../maps/source.js';

const [SIDE, CELL] = [20, 0.5];
const [WOOD, PALE, BLUE, GREEN, STONE] = [0xd9a066, 0xe8c597, 0x5b8fc7, 0x5fb3a1, 0xaab4c3];

/** The low corner in x and z, the width, the depth, the height and the colour. */
const BOXES = [
  [-7.5, -8, 5, 2, 2, BLUE],
  [-8, -3.5, 2, 2, 1.6, WOOD],
  [-6, -3, 1, 1.5, 0.9, PALE],
  [-6.5, 2, 5.5, 0.5, 0.9, STONE],
  [-1.5, 2.5, 0.5, 4.5, 0.9, STONE],
  [-5, 7, 1.5, 1.5, 1.1, WOOD],
  [-2.5, -3.5, 2, 2, 1.4, PALE],
  [0.5, -8.5, 1.5, 1.5, 1.2, WOOD],
  [2.5, -5, 2, 5, 1.8, GREEN],
  [4.5, -1.5, 1.5, 1.5, 1, PALE],
  [2, 3, 2, 2, 1.3, WOOD],
  [4, 4, 1, 1, 0.7, PALE],
  [7, 1.5, 1.5, 3, 1.2, BLUE],
  [5.5, 7, 2.5, 1.5, 0.9, WOOD],
  [7.5, -4.5, 1.5, 1.5, 1.2, WOOD],
] as const;

function wallAt(column: number, row: number) {
  const [x, z] = [(column + 0.5) * CELL - SIDE / 2, (row + 0.5) * CELL - SIDE / 2];
  const box = BOXES.find(
    ([left, back, width, depth]) => x > left && x < left + width && z > back && z < back + depth,
  );
  return box && { height: box[4], color: box[5] };
}

export const yard: Source = {
  name: 'Yard',
  ends: [
    [-7.75, 0, 6.25],
    [7.25, 0, -7.25],
  ],
  exits: [
    [-9.75, 0, -0.25],
    [9.75, 0, 9.75],
  ],
  wallAt,
  async make() {
    const line = Array.from({ length: SIDE / CELL }, (_, at) => at);
    const rows = line.map((row) => line.map((column) => (wallAt(column, row) ? 1 : 0)));
    return { world: await fromRows(rows, { cell_size: CELL, origin: [-SIDE / 2, 0, -SIDE / 2] }) };
  },
};
