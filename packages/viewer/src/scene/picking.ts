// What is under the pointer.

import { Plane, Raycaster, Vector2, Vector3, type Object3D, type Ray } from 'three';
import { edgePoints, type GraphGeometry } from 'wayfold';
import type { Layout } from '../maps/layout.js';
import { grounded } from '../maps/places.js';
import { vectorAt } from '../maps/vectors.js';
import { map } from '../state/map.js';
import type { Hit } from '../state/tools.js';
import { heights } from '../state/view.js';
import { lift } from './ground.js';
import { segmentsOf } from './lanes.js';
import type { Stage } from './stage.js';

/** A click that meets nothing still means a lane that is within this many pixels. */
const NEAR_A_LANE = 24;
/** A click on a wall or a table means the floor, if that is within this many metres. */
const REACH = 2;
/** The ground that is baked on a deck is within this many metres of it. */
const DECK = 0.1;

/** A place in the window, as a pointer's event has it. */
export interface Pixel {
  clientX: number;
  clientY: number;
}

/** What an object stands for, which is in its `userData`. */
type Meaning = Pick<Hit, 'crate' | 'bridge' | 'lane'>;

export function rayAt(stage: Stage, { clientX, clientY }: Pixel): Raycaster {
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

/** The sky gives nothing. With `passesCrates`, it gives what is behind those. */
export function pick(stage: Stage, pixel: Pixel, passesCrates = false): Hit | undefined {
  const [open, caster] = [map.value, rayAt(stage, pixel)];
  if (!open) return undefined;
  const meaningOf = (object?: Object3D): Meaning => object?.userData ?? {};
  stage.solids.updateMatrixWorld();
  const [met, ...behind] = caster
    .intersectObject(stage.solids)
    .filter(({ point, object }) => isShown(point) && !(passesCrates && meaningOf(object).crate));
  const { layout, geometry } = open;
  const { crate, lane } = meaningOf(met?.object);
  // The ground on a bridge is drawn over its deck.
  const close = met
    ? [met, ...behind].filter((it) => met.point.y - it.point.y <= lift.value + DECK)
    : [];
  const bridge = close.map((it) => meaningOf(it.object).bridge).find(Boolean);
  if (geometry.kind === 'graph') {
    const nearest = nearestOn(geometry, layout, caster.ray);
    const away = caster.ray.distanceToPoint(layout.toStage(nearest.point)) / stage.pixel.value;
    return met || away <= NEAR_A_LANE
      ? { ...nearest, crate, lane: lane ?? nearest.lane }
      : undefined;
  }
  if (!met) return undefined;
  // A grid has one floor in each cell, so a click on top of a wall means its foot.
  const isGrid = geometry.kind === 'grid';
  const spot = layout.round(layout.toMap(isGrid ? met.point.setY(0) : met.point));
  const point = grounded(open, spot, isGrid ? layout.extent : REACH);
  return { point: point ?? spot, isAloft: !point && !isGrid, crate, bridge };
}

function nearestOn(graph: GraphGeometry, layout: Layout, ray: Ray): Hit {
  const { ids, positions, edges } = graph;
  const nodes = ids.map((_, node) => layout.toStage(vectorAt(positions, node)));
  const hit: Hit = { point: layout.toMap(nodes[0] ?? new Vector3()) };
  let least = Infinity;
  nodes.forEach((node, at) => {
    const away = isShown(node) ? ray.distanceSqToPoint(node) : Infinity;
    if (away < least) [least, hit.node, hit.point] = [away, ids[at], layout.toMap(node)];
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
