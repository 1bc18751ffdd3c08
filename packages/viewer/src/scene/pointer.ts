// Clicks, drags of crates, and strokes of the brush. Any other drag moves the camera.

import type { Vector3 } from 'three';
import { grounded } from '../maps/places.js';
import { map } from '../state/map.js';
import { changeCrate, type Crate } from '../state/obstacles.js';
import { paintAlong } from '../state/paint.js';
import { click, tool } from '../state/tools.js';
import { atHeight, pick, rayAt } from './picking.js';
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
  if (hit?.crate) return dragCrate(stage, hit.crate, hit.spot);
  if (!hit || tool.value !== 'paint') return undefined;
  // The stroke keeps to one height, or it would climb the walls that it makes.
  const height = map.value?.layout.toStage(hit.point).y ?? 0;
  let last = hit.point;
  void paintAlong(last, last);
  return (moved) => {
    const spot = atHeight(rayAt(stage, moved).ray, height);
    if (spot && map.value) void paintAlong(last, (last = map.value.layout.toMap(spot)));
  };
}

function dragCrate(stage: Stage, crate: Crate, grip: Vector3): Drag {
  const offset = map.value?.layout.toStage(crate.position).sub(grip);
  return (event) => {
    const [open, spot] = [map.value, atHeight(rayAt(stage, event).ray, grip.y)];
    if (!open || !spot || !offset) return;
    const { layout } = open;
    changeCrate(crate, {
      position: grounded(open, layout.round(layout.toMap(spot.add(offset))), 2),
    });
  };
}
