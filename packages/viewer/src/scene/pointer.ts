// Clicks, drags of crates and bridges, and strokes of the brush. Any other drag moves the camera.

import type { Bridge } from '../maps/bridge.js';
import type { Crate } from '../maps/stored.js';
import { changeBridge } from '../state/bridges.js';
import { map } from '../state/map.js';
import { changeCrate } from '../state/obstacles.js';
import { paintAlong } from '../state/paint.js';
import { click, tool } from '../state/tools.js';
import { atHeight, pick, rayAt } from './picking.js';
import { onGround } from './placing.js';
import type { Stage } from './stage.js';

/** A press that moves no more pixels than this is a click. */
const STEADY = 4;

type Drag = (event: PointerEvent) => void;

export function listenToPointer(stage: Stage): void {
  const { canvas, rig } = stage;
  let press: { event: PointerEvent; drag?: Drag; hasMoved: boolean } | undefined;

  // It captures, so as to come before the camera's own listener.
  canvas.addEventListener(
    'pointerdown',
    (event) => {
      const isFirst = event.isPrimary && event.button === 0;
      press = isFirst ? { event, drag: beginDrag(stage, event), hasMoved: false } : undefined;
      rig.controls.enabled = !press?.drag;
      if (press?.drag) canvas.setPointerCapture(event.pointerId);
    },
    { capture: true },
  );
  canvas.addEventListener('pointermove', (event) => {
    if (!press) return;
    press.hasMoved ||= Math.hypot(event.x - press.event.x, event.y - press.event.y) > STEADY;
    if (press.hasMoved) press.drag?.(event);
  });
  for (const name of ['pointerup', 'pointercancel'] as const) {
    canvas.addEventListener(name, (event) => {
      const hit = name === 'pointerup' && press?.hasMoved === false && pick(stage, event);
      [press, rig.controls.enabled] = [undefined, true];
      if (hit) click(hit);
    });
  }
}

function beginDrag(stage: Stage, event: PointerEvent): Drag | undefined {
  const hit = pick(stage, event);
  if (hit?.crate) return dragCrate(stage, hit.crate, event);
  if (hit?.bridge) return dragBridge(stage, hit.bridge, event);
  if (!hit || tool.value !== 'paint') return undefined;
  // The stroke keeps to one height, or it would climb the walls that it makes.
  const height = map.value?.layout.toStage(hit.point).y ?? 0;
  let last = hit.point;
  paintAlong(last, last);
  return (moved) => {
    const spot = atHeight(rayAt(stage, moved).ray, height);
    if (spot && map.value) paintAlong(last, (last = map.value.layout.toMap(spot)));
  };
}

/** Its foot keeps its place beside the pointer, and stands on whichever floor is seen there. */
function dragCrate(stage: Stage, crate: Crate, grip: PointerEvent): Drag | undefined {
  const foot = stage.projector()(onGround(crate.position));
  if (!foot) return undefined;
  const { left, top } = stage.canvas.getBoundingClientRect();
  const [aside, down] = [left + foot.x - grip.clientX, top + foot.y - grip.clientY];
  return ({ clientX, clientY }) => {
    const hit = pick(stage, { clientX: clientX + aside, clientY: clientY + down }, true);
    if (hit && !hit.isAloft) changeCrate(crate, { position: hit.point });
  };
}

/** It keeps its height, since it is meant to lie over where there is no floor. */
function dragBridge(stage: Stage, bridge: Bridge, grip: PointerEvent): Drag | undefined {
  const layout = map.value?.layout;
  const middle = layout?.toStage(bridge.position);
  const held = middle && atHeight(rayAt(stage, grip).ray, middle.y);
  if (!layout || !middle || !held) return undefined;
  return (event) => {
    const spot = atHeight(rayAt(stage, event).ray, middle.y)?.add(middle).sub(held);
    // Near the horizon, a pixel is a long way.
    if (!spot || layout.stageBounds.distanceToPoint(spot) > layout.extent / 4) return;
    changeBridge(bridge, { position: layout.round(layout.toMap(spot)) });
  };
}
