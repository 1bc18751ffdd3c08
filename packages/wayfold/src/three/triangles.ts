// The triangles of a tree of objects, as they are drawn.

import { BackSide, Vector3 } from 'three';
import type { BufferGeometry, Material, Mesh, Object3D } from 'three';
import type { Level } from '../bake/index.js';
import { drawsOf, vertexAt, vertexReader, type Draw, type Visibility } from './draws.js';

/** Which meshes of a scene count, and as what. */
export interface MeshSelection extends Visibility {
  /**
   * The area, from 0 to 255, of the floor that a mesh makes with one of its materials. Where it gives
   * none, a material named `area_3` gives area 3, as it does in a file.
   */
  area?: (mesh: Mesh, material: Material) => number | undefined;
  /** Whether that is only in the way, and never floor. */
  obstacle?: (mesh: Mesh, material: Material) => boolean;
}

type DrawnLevel = Required<Omit<Level, 'pieces'>>;

/**
 * The triangles that are drawn of `root`, in world space, and facing as they do on screen.
 *
 * @example
 * const { world } = await bake(trianglesOf(level));
 */
export function trianglesOf(root: Object3D, options: MeshSelection = {}): DrawnLevel {
  return triangulate(drawsOf(root, options), options);
}

/** It takes just the vertices that are used: a buffer may hold others, which are nowhere. */
export function triangulate(draws: Draw[], { area, obstacle }: MeshSelection): DrawnLevel {
  const [positions, indices]: [number[], number[]] = [[], []];
  const [areas, obstacle_only]: [number[], number[]] = [[], []];
  /** For each vertex of a geometry, the number that it was last given. */
  const numberings = new Map<BufferGeometry, Int32Array>();
  const point = new Vector3();
  for (const draw of draws) {
    const { mesh, material, matrix } = draw;
    const numbers =
      numberings.get(mesh.geometry) ??
      new Int32Array(mesh.geometry.getAttribute('position').count).fill(-1);
    numberings.set(mesh.geometry, numbers);
    const [first, read] = [positions.length / 3, vertexReader(draw)];
    const add = (corner: number) => {
      const vertex = vertexAt(draw, corner);
      let number = numbers[vertex] ?? -1;
      if (number < first) {
        number = numbers[vertex] = positions.length / 3;
        const { x, y, z } = read(vertex, point).applyMatrix4(matrix);
        positions.push(x, y, z);
      }
      indices.push(number);
    };
    // A mirror reverses the winding, which would turn a solid into a room.
    const isReversed = matrix.determinant() < 0 !== (material.side === BackSide);
    const number = area?.(mesh, material) ?? areaNamedBy(material);
    const isObstacle = obstacle?.(mesh, material) ?? false;
    for (let corner = draw.start; corner < draw.end; corner += 3) {
      add(corner);
      add(corner + (isReversed ? 2 : 1));
      add(corner + (isReversed ? 1 : 2));
      areas.push(number);
      obstacle_only.push(Number(isObstacle));
    }
  }
  return { positions, indices, areas, obstacle_only };
}

/** Blender tells materials of one name apart as `area_3.001`, and Unity as `area_3 (Instance)`. */
function areaNamedBy({ name }: Material): number {
  const area = Number(/^area_(\d+)(?:[. ]|$)/i.exec(name)?.[1]);
  return area <= 255 ? area : 0;
}
