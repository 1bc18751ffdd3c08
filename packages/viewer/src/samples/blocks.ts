// Scenery made of boxes.

import { Group, Mesh, MeshLambertMaterial } from 'three';
import { UNDER_GROUND, shadedBox } from '../scene/shapes.js';

/** From and to, along one axis. */
export type Span = [number, number];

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
}

export function around(middle: number, size: number): Span {
  return [middle - size / 2, middle + size / 2];
}
