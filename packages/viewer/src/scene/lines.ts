// The lines on the map: the route, the walk so far, links, seams, and the gap that stops a route.

import type { Link, Point } from 'wayfold';
import { linkOutline } from 'wayfold/three';
import { COLORS } from '../palette.js';
import { fault } from '../state/fault.js';
import { map } from '../state/map.js';
import { drawnRoute, preview, reveal } from '../state/playback.js';
import { showsSeams } from '../state/view.js';
import { pose, trail } from '../state/walk.js';
import { arcsOf } from './leaps.js';
import { onGround } from './placing.js';
import type { Stage } from './stage.js';
import { joined, strokes, type Pen } from './strokes.js';

const PENS = {
  trail: { color: COLORS.trail, width: 3, opacity: 0.9 },
  hiddenRoute: { color: COLORS.route, width: 2, opacity: 0.45, xRay: true },
  casing: { color: 0xffffff, width: 8, order: 2 },
  route: { color: COLORS.route, width: 5, order: 3 },
  nodeCasing: { color: COLORS.route, width: 10, order: 4 },
  node: { color: 0xffffff, width: 5, order: 5 },
  link: { color: COLORS.link, width: 3 },
  jump: { color: COLORS.link, width: 1.5, opacity: 0.7 },
  seam: { color: COLORS.seam, width: 4 },
  nearMiss: { color: COLORS.fault, width: 9 },
  gap: { color: COLORS.fault, width: 5, xRay: true, order: 6 },
} satisfies Record<string, Pen>;

export function showLines(stage: Stage): void {
  // A wide line would sink into the ground that it lies on, so it is raised by its own width.
  const raised = (points: Point[]) => points.map((it) => onGround(it, 5 * stage.pixel.value));
  const dots = (points: Point[]) =>
    raised(points).flatMap((it) => [it, it.clone().addScalar(stage.pixel.value / 20)]);

  stage.show(() => {
    const points = preview.value?.points ?? drawnRoute.value;
    const line = joined(raised(points));
    const nodes = reveal.position === undefined || preview.value ? [] : dots(points);
    return [
      ...[PENS.hiddenRoute, PENS.casing, PENS.route].map((pen) => strokes(pen, line)),
      ...[PENS.nodeCasing, PENS.node].map((pen) => strokes(pen, nodes)),
    ];
  });
  stage.show(
    () =>
      pose.value && [strokes(PENS.trail, joined(raised([...trail.value, pose.value.position])))],
  );
  stage.show(() => fault.value?.gap && [strokes(PENS.gap, raised(fault.value.gap))]);
  stage.show(() => {
    const open = map.value;
    if (!open) return undefined;
    const { links, up } = open.report;
    const outline = (link: Link) => linkOutline(link, up, (place) => open.pointOf(place));
    const leaps = links.filter((it) => it.kind).flatMap((it) => arcsOf(outline(it), open.layout));
    return [
      strokes(PENS.link, raised(links.filter((it) => !it.kind).flatMap(outline))),
      strokes(PENS.jump, raised(leaps)),
    ];
  });
  stage.show(() => {
    const report = map.value?.report;
    if (report?.kind !== 'navmesh' || !showsSeams.value) return undefined;
    return [
      strokes(PENS.seam, raised(report.seams.flatMap(({ from, to }) => [from, to]))),
      strokes(PENS.nearMiss, dots(report.near_misses.map(({ point }) => point))),
    ];
  });
}
