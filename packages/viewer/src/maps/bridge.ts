// The shape of a bridge, which is both drawn and baked.

import { BoxGeometry, Group, Mesh, MeshLambertMaterial, type Object3D } from 'three';
import type { Piece, Point, Up } from 'wayfold';
import { trianglesOf } from 'wayfold/three';

const [LENGTH, WIDTH] = [6, 2.4];
/** The deck is this far above the floor that it lies on, which is no step even for a wheelchair. */
const LIP = 0.01;
const [DECK, RAIL] = [0xc98f55, 0x8a5a32].map((color) => new MeshLambertMaterial({ color }));

export interface Bridge {
  id: string;
  /** The middle of its deck. */
  position: Point;
  /** Whether it runs across the x axis, and not along it. */
  isTurned: boolean;
}

/** It stands on the origin, and Y is up. */
export function modelOf({ isTurned }: Bridge): Object3D {
  const model = new Group().add(
    new Mesh(new BoxGeometry(LENGTH, 0.25, WIDTH).translate(0, LIP - 0.125, 0), DECK),
  );
  for (const z of [-1, 1].map((side) => side * (WIDTH / 2 - 0.05))) {
    model.add(new Mesh(new BoxGeometry(LENGTH - 1.4, 0.1, 0.1).translate(0, 0.85, z), RAIL));
    for (const x of [-2.25, -0.75, 0.75, 2.25]) {
      model.add(new Mesh(new BoxGeometry(0.1, 0.8, 0.1).translate(x, 0.4, z), RAIL));
    }
  }
  return model.rotateY(isTurned ? Math.PI / 2 : 0);
}

export function pieceOf(bridge: Bridge, up: Up): Piece {
  const placed = new Group().add(modelOf(bridge)).rotateX(up === 'z' ? Math.PI / 2 : 0);
  placed.position.set(...bridge.position);
  return { id: bridge.id, ...trianglesOf(placed, { obstacle: (_, paint) => paint === RAIL }) };
}
