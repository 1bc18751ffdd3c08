// Puts the scene together. It only shows the state, and passes on what the pointer does.

import { shallowRef } from 'vue';
import { showFigures } from './figures.js';
import { showGround } from './ground.js';
import { showLines } from './lines.js';
import { showObstacles } from './obstacles.js';
import { listenToPointer } from './pointer.js';
import { Stage } from './stage.js';
import { showStations } from './stations.js';

export const stage = shallowRef<Stage>();

export function startScene(canvas: HTMLCanvasElement): void {
  const made = new Stage(canvas);
  const parts = [showGround, showLines, showObstacles, showStations, showFigures, listenToPointer];
  for (const start of parts) start(made);
  stage.value = made;
}
