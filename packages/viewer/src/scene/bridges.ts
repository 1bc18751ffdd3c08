// The bridges, which can be picked up.

import { modelOf } from '../maps/bridge.js';
import { bridges } from '../state/bridges.js';
import { layout } from './ground.js';
import type { Stage } from './stage.js';

export function showBridges(stage: Stage): void {
  stage.show(
    () =>
      bridges.value.map((bridge) => {
        const model = modelOf(bridge);
        if (layout.value) model.position.copy(layout.value.toStage(bridge.position));
        for (const part of model.children) [part.castShadow, part.userData.bridge] = [true, bridge];
        return model;
      }),
    stage.solids,
  );
}
