// The places at which a fleet picks loads up and sets them down.

import { InstancedMesh, Matrix4, MeshBasicMaterial, RingGeometry, Vector3 } from 'three';
import { COLORS } from '../palette.js';
import { crowdSize } from '../state/crowd.js';
import { map } from '../state/map.js';
import { onGround } from './placing.js';
import { shared } from './shapes.js';
import type { Stage } from './stage.js';

const PAD = shared(
  new RingGeometry(0.75, 1.1, 4, 1, Math.PI / 4).rotateX(-Math.PI / 2).translate(0, 0.04, 0),
);

export function showStations(stage: Stage): void {
  const material = new MeshBasicMaterial({ color: COLORS.load });
  stage.show(() => {
    if (!map.value?.stations.size || crowdSize.value === 0) return undefined;
    const { stations, layout } = map.value;
    const pads = new InstancedMesh(PAD, material, stations.size);
    const place = new Matrix4().scale(new Vector3().setScalar(layout.unit));
    [...stations.values()].forEach((point, at) =>
      pads.setMatrixAt(at, place.setPosition(onGround(point))),
    );
    return [pads];
  });
}
