// Shapes that several parts of the scene are made of.

import { BoxGeometry, BufferGeometry, Float32BufferAttribute, type Vector3 } from 'three';

/** A unit cube on the origin, darker toward its foot, as if less light got there. */
export function shadedBox(): BufferGeometry {
  const box = new BoxGeometry().translate(0, 0.5, 0);
  const corners = box.getAttribute('position');
  const shade = (at: number) => (corners.getY(at) > 0.5 ? 1 : 0.72);
  const shades = Array.from({ length: 3 * corners.count }, (_, at) => shade(Math.floor(at / 3)));
  return box.setAttribute('color', new Float32BufferAttribute(shades, 3));
}

/**
 * Settings for materials, so that what lies on a thing is not lost in it, however far away both are.
 * The ground gives way to its lines, and scenery gives way to the ground.
 */
export const UNDER_MARKS = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };
export const UNDER_GROUND = { polygonOffset: true, polygonOffsetFactor: 2, polygonOffsetUnits: 4 };

/** Marks a geometry that outlives the objects that use it. */
export function shared(geometry: BufferGeometry): BufferGeometry {
  geometry.userData.isShared = true;
  return geometry;
}

type Uv = [number, number];

/** Collects flat triangles that are lit from above. */
export class Sheet {
  readonly #positions: number[] = [];
  readonly #uvs: number[] = [];

  /** A convex polygon, with one place in a texture for all of it or one for each corner. */
  add(corners: Vector3[], ...uvs: Uv[]): void {
    for (let last = 2; last < corners.length; last++) {
      for (const at of [0, last - 1, last]) {
        this.#positions.push(...(corners[at] ?? []));
        this.#uvs.push(...(uvs[at] ?? uvs[0] ?? [0, 0]));
      }
    }
  }

  /** With `isEvenlyLit`, slopes are shaded as level ground is, which hides the facets of stairs. */
  geometry(isEvenlyLit = false): BufferGeometry {
    const geometry = new BufferGeometry()
      .setAttribute('position', new Float32BufferAttribute(this.#positions, 3))
      .setAttribute('uv', new Float32BufferAttribute(this.#uvs, 2));
    geometry.computeVertexNormals();
    const normals = geometry.getAttribute('normal');
    for (let at = 0; isEvenlyLit && at < normals.count; at++) {
      normals.setXYZ(at, 0, normals.getY(at) < 0 ? -1 : 1, 0);
    }
    return geometry;
  }
}
