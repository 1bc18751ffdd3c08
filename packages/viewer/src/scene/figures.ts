// The character and the crowd: people, or on a graph, vehicles.

import {
  BoxGeometry,
  CapsuleGeometry,
  CircleGeometry,
  InstancedMesh,
  Matrix4,
  MeshBasicMaterial,
  MeshLambertMaterial,
  SphereGeometry,
  Vector3,
  type BufferGeometry,
  type Material,
} from 'three';
import type { Point } from 'wayfold';
import { COLORS } from '../palette.js';
import { members } from '../state/crowd.js';
import { map } from '../state/map.js';
import { shape as agentShape } from '../state/shape.js';
import { pose, walked } from '../state/walk.js';
import { onGround } from './placing.js';
import { shared } from './shapes.js';
import type { Stage } from './stage.js';

/** However far away they are, a metre of a figure covers this many pixels. */
const LEAST_PIXELS = 10;
const [HIP, STRIDE, GIRTH] = [0.62, 1.7, 0.3];

interface Figure {
  position: Point;
  heading: Point;
  /** How far it has walked, which swings its legs. */
  walked: number;
  isLoaded?: boolean;
  /** How many times as wide as usual it is. */
  girth?: number;
}

interface Part {
  shape: BufferGeometry;
  /** Without one, it has the figure's colour. */
  material?: Material;
  /** The way that it swings about the hip. */
  swing?: number;
  /** Whether only a vehicle with a load has it. */
  isLoad?: boolean;
}

const [DARK, LIGHT, LOAD] = [0x27324a, 0xfff4e6, COLORS.load].map(
  (color) => new MeshLambertMaterial({ color }),
);
const [OWN, OTHERS] = [COLORS.route, COLORS.crowd].map(
  (color) => new MeshLambertMaterial({ color }),
);
const SHADE = new MeshBasicMaterial({
  color: 0,
  opacity: 0.22,
  transparent: true,
  depthWrite: false,
});
const blot = (radius: number) =>
  new CircleGeometry(radius, 16).rotateX(-Math.PI / 2).translate(0, 0.03, 0);

/** Both face +Z. */
const PERSON: Part[] = [
  { shape: blot(0.36), material: SHADE },
  { shape: new CapsuleGeometry(0.23, 0.32, 4, 10).translate(0, 0.92, 0) },
  { shape: new SphereGeometry(0.19, 12, 8).translate(0, 1.48, 0.02), material: LIGHT },
  ...[-1, 1].map((swing) => ({
    shape: new CapsuleGeometry(0.09, 0.48, 2, 6).translate(0.11 * swing, -0.29, 0),
    material: DARK,
    swing,
  })),
];
const VEHICLE: Part[] = [
  { shape: new BoxGeometry(0.74, 0.14, 0.8).translate(0, 0.09, 0), material: DARK },
  { shape: new BoxGeometry(0.7, 0.34, 0.95).translate(0, 0.33, 0) },
  { shape: new BoxGeometry(0.5, 0.3, 0.5).translate(0, 0.65, -0.12), material: LIGHT },
  {
    shape: new BoxGeometry(0.62, 0.6, 0.72).translate(0, 0.8, -0.06),
    material: LOAD,
    isLoad: true,
  },
];
[...PERSON, ...VEHICLE].forEach(({ shape }) => shared(shape));

export function showFigures(stage: Stage): void {
  stage.show(() => {
    const girth = Math.max(1, (agentShape.value.radius ?? 0) / GIRTH);
    return pose.value && build(stage, OWN, [{ ...pose.value, walked: walked.value, girth }], 1.05);
  });
  stage.show(() => build(stage, OTHERS, members.value, 0.9));
}

function build(stage: Stage, color: Material | undefined, figures: Figure[], size: number) {
  if (!map.value || figures.length === 0) return undefined;
  const { layout, geometry } = map.value;
  const isGraph = geometry.kind === 'graph';
  const own = isGraph ? layout.unit : Math.min(layout.unit, 1);
  const scale = size * Math.max(own, LEAST_PIXELS * stage.pixel.value);
  const poses = figures.map(({ position, heading, walked, isLoaded, girth = 1 }) => {
    const { x, z } = layout.turn(heading);
    const place = new Matrix4()
      .makeRotationY(Math.atan2(x, z))
      .scale(new Vector3(girth, 1, girth).multiplyScalar(scale));
    const pace = 0.55 * Math.sin((2 * Math.PI * walked) / (STRIDE * layout.unit));
    return { place: place.setPosition(onGround(position)), pace, isLoaded };
  });
  return (isGraph ? VEHICLE : PERSON).map(({ shape, material = color, swing, isLoad }) => {
    const owners = isLoad ? poses.filter((pose) => pose.isLoaded) : poses;
    const parts = new InstancedMesh(shape, material, owners.length);
    owners.forEach(({ place, pace }, at) => {
      const joint = swing
        ? new Matrix4().makeRotationX(swing * pace).setPosition(0, HIP, 0)
        : new Matrix4();
      parts.setMatrixAt(at, joint.premultiply(place));
    });
    // The tests find where figures are drawn by this.
    if (material === color) parts.name = color === OWN ? 'character' : 'crowd';
    return parts;
  });
}
