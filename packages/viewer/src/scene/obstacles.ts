// Crates, barriers, and the outlines of the map's own obstacles. Those that are why there is no route turn red.

import { Mesh, MeshLambertMaterial, type Vector3 } from 'three';
import { obstacleOutline } from 'wayfold/three';
import { barrierOf, crateOf } from '../maps/stored.js';
import { COLORS } from '../palette.js';
import { closedLanes } from '../state/lanes.js';
import { map } from '../state/map.js';
import { crates } from '../state/obstacles.js';
import { blamed } from '../state/route.js';
import { layout } from './ground.js';
import { halve, segmentsOf } from './lanes.js';
import { shadedBox, shared } from './shapes.js';
import type { Stage } from './stage.js';
import { strokes } from './strokes.js';

const BOX = shared(shadedBox());
const paint = (color: number) => new MeshLambertMaterial({ color, vertexColors: true });
const [PLAIN, BLAMED, BAND] = [paint(COLORS.obstacle), paint(COLORS.fault), paint(0x27324a)];
const PLAIN_PEN = { color: COLORS.obstacle, width: 4 };
const BLAMED_PEN = { color: COLORS.fault, width: 4 };

export function showObstacles(stage: Stage): void {
  stage.show(
    () =>
      crates.value.flatMap((crate) => {
        const foot = layout.value?.toStage(crate.position);
        if (!foot) return [];
        const body = box(crate.id, foot, [crate.side, crate.height, crate.side]);
        body.userData.crate = crate;
        return [body];
      }),
    stage.solids,
  );
  stage.show(
    () =>
      closedLanes.value.flatMap(({ id, edge }) => {
        const open = map.value;
        if (!open) return [];
        const { middle, heading } = halve(segmentsOf(open.laneBetween(edge), open.layout));
        const { unit } = open.layout;
        const barrier = box(id, middle, [1.5 * unit, 0.9 * unit, 0.3 * unit]);
        barrier.rotation.y = Math.atan2(heading.x, heading.z);
        barrier.userData.lane = edge;
        return [barrier];
      }),
    stage.solids,
  );
  stage.show(() => {
    const open = map.value;
    if (!open) return undefined;
    return [false, true].map((isBlamed) => {
      const ends = open.report.obstacles
        .filter((it) => it.enabled !== false && !crateOf(it, open.world.up) && !barrierOf(it))
        .filter(({ id }) => blamed.value.includes(id) === isBlamed)
        .flatMap((it) =>
          it.edge
            ? open
                .laneBetween(it.edge)
                .flatMap((point) => [point, point])
                .slice(1, -1)
            : obstacleOutline(it, open.world.up, (place) => open.pointOf(place)),
        )
        .map((point) => open.layout.toStage(point));
      return strokes(isBlamed ? BLAMED_PEN : PLAIN_PEN, ends);
    });
  });
}

function box(id: string, foot: Vector3, size: [number, number, number]): Mesh {
  const body = new Mesh(BOX, blamed.value.includes(id) ? BLAMED : PLAIN);
  body.position.copy(foot);
  body.scale.set(...size);
  body.castShadow = true;
  const band = new Mesh(BOX, BAND);
  band.position.y = 0.62;
  band.scale.set(1.02, 0.16, 1.02);
  band.raycast = () => undefined;
  return body.add(band);
}
