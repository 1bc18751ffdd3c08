// Uses the `wayfold` entry alone.

import { fromRows } from 'wayfold';

const world = await fromRows([[0, 0, 0]]);
document.body.dataset.result = JSON.stringify(
  world.findPath({ from: [0.5, 0, 0.5], to: [2.5, 0, 0.5] }),
);
