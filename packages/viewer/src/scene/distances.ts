// The distance to the nearest exit, as a coloured tile wherever it was measured.

import { Color, InstancedMesh, Matrix4, MeshBasicMaterial, PlaneGeometry, Vector3 } from 'three';
import { COLORS, distanceColor } from '../palette.js';
import { field } from '../state/exits.js';
import { map } from '../state/map.js';
import { onGround } from './placing.js';
import { shared } from './shapes.js';
import type { Stage } from './stage.js';

const TILE = shared(new PlaneGeometry().rotateX(-Math.PI / 2));
const PAINT = new MeshBasicMaterial();
/** Colours go in this many steps, whose borders are lines of equal distance. */
const BANDS = 14;

export function showDistances(stage: Stage): void {
  stage.show(() => {
    if (!field.value || !map.value) return undefined;
    const [open, { points, distances, farthest }] = [map.value, field.value];
    const side = field.value.spacing ?? 0.8 * open.layout.unit;
    const tiles = new InstancedMesh(TILE, PAINT, points.length);
    const place = new Matrix4().makeRotationY(
      open.geometry.kind === 'grid' ? open.geometry.yaw : 0,
    );
    place.scale(new Vector3().setScalar(side));
    points.forEach((point, at) => {
      const distance = distances[at] ?? null;
      const band = Math.round((BANDS * (distance ?? 0)) / (farthest || 1)) / BANDS;
      tiles.setMatrixAt(at, place.setPosition(onGround(open.pointOf(point), side / 8)));
      tiles.setColorAt(at, distance === null ? new Color(COLORS.trail) : distanceColor(band));
    });
    return [tiles];
  });
}
