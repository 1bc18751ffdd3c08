// The ground that the map's own agent can use, and one of the chosen shape cannot.

import { DoubleSide, Mesh, MeshBasicMaterial } from 'three';
import type { Filter } from 'wayfold';
import { vectorAt } from '../maps/vectors.js';
import { COLORS } from '../palette.js';
import { map } from '../state/map.js';
import { unlessRefused } from '../state/plan.js';
import { shape } from '../state/shape.js';
import { onGround } from './placing.js';
import { Sheet } from './shapes.js';
import type { Stage } from './stage.js';

const SHEER = { transparent: true, side: DoubleSide };
const BARRED = new MeshBasicMaterial({
  ...SHEER,
  color: COLORS.barred,
  opacity: 0.85,
  depthWrite: false,
});
/** It is not seen, but it hides the red under it. So the ground that is left keeps its own colours. */
const ROOM = new MeshBasicMaterial({
  ...SHEER,
  colorWrite: false,
  polygonOffset: true,
  polygonOffsetFactor: -1,
  polygonOffsetUnits: -4,
});

export function showRoom(stage: Stage): void {
  stage.show(() => {
    if (Object.keys(shape.value).length === 0) return undefined;
    // Both come after the ground's own lines, and before the route.
    return [layer(shape.value, ROOM, 0.02, 0.4), layer({}, BARRED, 0.005, 0.5)];
  });
}

function layer(agent: Filter, material: MeshBasicMaterial, above: number, order: number): Mesh {
  const [numbers = [], sheet] = [
    unlessRefused(() => map.value?.world.groundFor(agent)),
    new Sheet(),
  ];
  for (let first = 0; first < numbers.length / 3; first += 3) {
    sheet.add([0, 1, 2].map((at) => onGround(vectorAt(numbers, first + at).toArray(), above)));
  }
  const mesh = new Mesh(sheet.geometry(), material);
  mesh.renderOrder = order;
  return mesh;
}
