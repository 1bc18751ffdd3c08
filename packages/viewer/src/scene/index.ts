// Puts the scene together. It only shows the state, and passes on what the pointer does.

import { computed, shallowRef } from 'vue';
import { showBridges } from './bridges.js';
import { showDistances } from './distances.js';
import { showFigures } from './figures.js';
import { showGround } from './ground.js';
import { showLines } from './lines.js';
import { showObstacles } from './obstacles.js';
import { listenToPointer } from './pointer.js';
import { showRoom } from './room.js';
import { Stage } from './stage.js';
import { showStations } from './stations.js';

export const stage = shallowRef<Stage>();

/** For labels: it changes with the camera and the canvas. */
export const view = computed(() => {
  if (!stage.value) return undefined;
  const { canvas, viewChanges } = stage.value;
  const size = { x: canvas.clientWidth, y: canvas.clientHeight };
  return { project: stage.value.projector(), size, changes: viewChanges.value };
});

export function startScene(canvas: HTMLCanvasElement): void {
  const made = new Stage(canvas);
  const parts = [
    showGround,
    showDistances,
    showRoom,
    showLines,
    showObstacles,
    showBridges,
    showStations,
    showFigures,
    listenToPointer,
  ];
  for (const start of parts) start(made);
  stage.value = made;
}
