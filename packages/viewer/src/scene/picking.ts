// What is under the pointer.

import { Plane, Raycaster, Vector2, Vector3, type Ray } from 'three';
import { edgePoints, type GraphGeometry } from 'wayfold';
import type { Layout } from '../maps/layout.js';
import { grounded } from '../maps/places.js';
import { vectorAt } from '../maps/vectors.js';
import { map } from '../state/map.js';
import type { Crate } from '../state/obstacles.js';
import type { Hit } from '../state/tools.js';
import { heights } from '../state/view.js';
import { segmentsOf } from './lanes.js';
import type { Stage } from './stage.js';

export function rayAt(stage: Stage, { clientX, clientY }: PointerEvent): Raycaster {
  const { left, top, width, height } = stage.canvas.getBoundingClientRect();
  const caster = new Raycaster();
  const [x, y] = [(clientX - left) / width, (clientY - top) / height];
  caster.setFromCamera(new Vector2(2 * x - 1, 1 - 2 * y), stage.rig.focus());
  return caster;
}

export function atHeight(ray: Ray, height: number): Vector3 | undefined {
  return ray.intersectPlane(new Plane(new Vector3(0, -1, 0), height), new Vector3()) ?? undefined;
}

function isShown({ y }: Vector3): boolean {
  return y >= heights.value[0] && y <= heights.value[1];
}

/** The `spot` is where the ray met the scene. Beside the map, that is at the height of its foot. */
export function pick(stage: Stage, event: PointerEvent): (Hit & { spot: Vector3 }) | undefined {
  const [open, caster] = [map.value, rayAt(stage, event)];
  stage.solids.updateMatrixWorld();
  const met = caster.intersectObject(stage.solids).find(({ point }) => isShown(point));
  const spot = met?.point ?? atHeight(caster.ray, Math.max(0, heights.value[0]));
  if (!open || !spot) return undefined;
  const { layout, geometry } = open;
  const crate = met?.object.userData.crate as Crate | undefined;
  if (geometry.kind === 'graph') return { spot, crate, ...nearestOn(geometry, layout, caster.ray) };
  // A grid has one floor in each cell, so a click on top of a wall means its foot.
  if (geometry.kind === 'grid') {
    const foot = layout.round(layout.toMap(spot.clone().setY(0)));
    return { spot, crate, point: grounded(open, foot, layout.extent) };
  }
  return { spot, crate, point: grounded(open, layout.round(layout.toMap(spot)), 2) };
}

function nearestOn(graph: GraphGeometry, layout: Layout, ray: Ray): Hit {
  const { ids, positions, edges } = graph;
  const nodes = ids.map((_, node) => layout.toStage(vectorAt(positions, node)));
  const hit: Hit = { point: layout.toMap(nodes[0] ?? new Vector3()) };
  let least = Infinity;
  nodes.forEach((node, at) => {
    const away = isShown(node) ? ray.distanceSqToPoint(node) : Infinity;
    if (away < least) [least, hit.node] = [away, ids[at]];
  });
  least = Infinity;
  const onLane = new Vector3();
  for (let at = 0; at < edges.length; at += 2) {
    const [from, to] = [edges[at] ?? 0, edges[at + 1] ?? 0];
    for (const { start, end } of segmentsOf(edgePoints(graph, at / 2), layout)) {
      const away = ray.distanceSqToSegment(start, end, undefined, onLane);
      if (!(away < least) || !isShown(onLane)) continue;
      least = away;
      hit.lane = [ids[from] ?? '', ids[to] ?? ''];
      hit.point = layout.round(layout.toMap(onLane));
    }
  }
  return hit;
}
