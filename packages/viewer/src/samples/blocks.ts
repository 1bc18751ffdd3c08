// Scenery made of boxes.

import { Group, Mesh, MeshLambertMaterial } from 'three';
import type { Level } from 'wayfold/bake';
import { trianglesOf } from 'wayfold/three';
import { UNDER_GROUND, shadedBox } from '../scene/shapes.js';

/** From and to, along one axis. */
export type Span = [number, number];

const [LEAF, POT] = [0x58a977, 0x64748b];

export class Blocks extends Group {
  readonly #shape = shadedBox();
  readonly #materials = new Map<number, MeshLambertMaterial>();

  box(color: number, x: Span, y: Span, z: Span): Mesh {
    const material =
      this.#materials.get(color) ??
      new MeshLambertMaterial({ color, vertexColors: true, ...UNDER_GROUND });
    this.#materials.set(color, material);
    const mesh = new Mesh(this.#shape, material);
    mesh.position.set((x[0] + x[1]) / 2, y[0], (z[0] + z[1]) / 2);
    mesh.scale.set(x[1] - x[0], y[1] - y[0], z[1] - z[0]);
    mesh.castShadow = mesh.receiveShadow = true;
    this.add(mesh);
    return mesh;
  }

  /** A thing that is in the way, and is never stood on. */
  solid(color: number, x: Span, y: Span, z: Span): Mesh {
    const mesh = this.box(color, x, y, z);
    mesh.userData.isObstacle = true;
    return mesh;
  }

  plant(x: number, y: number, z: number): void {
    this.solid(POT, around(x, 0.5), [y, y + 0.45], around(z, 0.5));
    this.solid(LEAF, around(x, 0.75), [y + 0.45, y + 1.15], around(z, 0.75));
    this.solid(LEAF, around(x, 0.45), [y + 1.15, y + 1.45], around(z, 0.45));
  }

  /** What to bake. A box's floor has the `area` in its `userData`. */
  level(): Level {
    return trianglesOf(this, {
      obstacle: (mesh) => mesh.userData.isObstacle === true,
      area: (mesh) => mesh.userData.area as number | undefined,
    });
  }
}

export function around(middle: number, size: number): Span {
  return [middle - size / 2, middle + size / 2];
}
