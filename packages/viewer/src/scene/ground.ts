// The map itself, in the colours of its areas, its islands or a search; and its scenery.

import { Box3, DoubleSide, Mesh, MeshLambertMaterial, type Object3D } from 'three';
import { computed, watch, watchEffect } from 'vue';
import type { OpenMap } from '../maps/open-map.js';
import { colorOf } from '../state/areas.js';
import { map } from '../state/map.js';
import { preview, sets } from '../state/playback.js';
import { heights, showsIslands, showsScenery, viewPoint } from '../state/view.js';
import { drawGraph } from './graph.js';
import { drawGrid } from './grid.js';
import { drawNavMesh } from './navmesh.js';
import { UNDER_MARKS, type Sheet } from './shapes.js';
import type { Stage } from './stage.js';
import { Swatches } from './swatches.js';

export interface Drawing {
  /** Its texture coordinates are those of the swatches. */
  surface: Sheet;
  /** What lies on the surface. */
  marks: Object3D[];
  solids?: Object3D[];
}

/** A navmesh is a slope where its scenery has steps, so it is drawn this far above them. */
const CLEARS_STEPS = 0.11;
/** On a larger map, shadows would be too coarse. */
const LARGEST_SHADED = 120;

export const layout = computed(() => map.value?.layout);

/** How far above its true place the ground is drawn. */
export const lift = computed(() => (map.value?.isBakedScene ? CLEARS_STEPS : 0));

const madeScenery = computed(() => map.value?.made.scenery);
const scenery = computed(() => {
  const [placed, object] = [layout.value, madeScenery.value];
  if (!placed || !object) return undefined;
  object.position.copy(placed.toStage([0, 0, 0]));
  object.rotation.x = placed.up === 'z' ? -Math.PI / 2 : 0;
  return object;
});
const swatches = computed(() => map.value && new Swatches(map.value.geometry));

export function showGround(stage: Stage): void {
  stage.show(() => (scenery.value && showsScenery.value ? [scenery.value] : []), stage.solids);
  stage.show(() => map.value && swatches.value && build(map.value, swatches.value), stage.solids);
  watch(swatches, (_, old) => old?.texture.dispose());
  watchEffect(() => {
    const open = showsIslands.value ? undefined : map.value;
    swatches.value?.paint(
      open && ((area) => colorOf(open, area)),
      (preview.value?.sets ?? sets.value)?.marks,
    );
    stage.invalidate();
  });
  watchEffect(() => stage.cut(heights.value));
  watch([layout, viewPoint], ([placed]) => {
    if (!placed) return;
    const bounds = placed.stageBounds;
    // A level may have a sky or a backdrop far larger than its floors.
    const near = bounds.clone().expandByScalar(placed.extent / 8);
    if (scenery.value) bounds.union(new Box3().setFromObject(scenery.value).intersect(near));
    stage.light(bounds, placed.extent <= LARGEST_SHADED);
    stage.rig.frame(bounds, viewPoint.value);
  });
}

function build(open: OpenMap, colors: Swatches): Object3D[] {
  const { surface, marks, solids = [] } = draw(open, colors);
  const material = new MeshLambertMaterial({
    map: colors.texture,
    side: DoubleSide,
    ...UNDER_MARKS,
    // The steps of stairs show through.
    ...(open.isBakedScene && { transparent: true, opacity: 0.8 }),
  });
  const ground = new Mesh(surface.geometry(open.isBakedScene), material);
  [ground.receiveShadow, ground.renderOrder] = [true, -1];
  for (const object of [ground, ...marks]) object.position.y = lift.value;
  // Clicks go through lines and arrows.
  for (const mark of marks) mark.raycast = () => undefined;
  return [ground, ...marks, ...solids];
}

function draw(open: OpenMap, colors: Swatches): Drawing {
  const { geometry } = open;
  if (geometry.kind === 'grid') return drawGrid(geometry, open);
  if (geometry.kind === 'graph') return drawGraph(geometry, open.layout, colors);
  return drawNavMesh(geometry, open.layout, colors);
}
