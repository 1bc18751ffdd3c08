// Other people's maps and queries, read without Wayfold's help.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Point } from 'wayfold';

export interface Ends {
  from: Point;
  to: Point;
}

/** Convex polygons, clockwise in (x, z), as Detour has them. */
export interface Mesh {
  vertices: Point[];
  polygons: number[][];
}

export function read(folder: string, name: string, benchmark: string): Buffer {
  try {
    return readFileSync(join(folder, name));
  } catch (cause) {
    const advice = `\`cargo xtask bench ${benchmark}\` says where to get it; --data names the folder`;
    throw new Error(`cannot read ${join(folder, name)}. ${advice}`, { cause });
  }
}

/** Every `every`th query of a Moving AI scenario, moved by `aside` from its cells' low corners. */
export function scenario(file: Buffer, every: number, [x, z]: [number, number]): Ends[] {
  const lines = file.toString().trim().split('\n').slice(1);
  return lines
    .filter((_, at) => at % every === 0)
    .map((line) => {
      const [a = NaN, b = NaN, c = NaN, d = NaN] = line.split(/\s+/).slice(4).map(Number);
      return { from: [a + x, 0, b + z], to: [c + x, 0, d + z] };
    });
}

/** A Moving AI map, as rows of 0 (free) and 1. */
export function gridRows(file: Buffer): number[][] {
  const lines = file.toString().trim().split(/\r?\n/).slice(4);
  return lines.map((line) => Array.from(line, (cell) => Number(!'.GS'.includes(cell))));
}

/** A Polyanya mesh of version 2. */
export function polyanyaMesh(file: Buffer): Mesh {
  const lines = file.toString().trim().split('\n').slice(2);
  const [[count = 0] = [], ...rows] = lines.map((line) => line.trim().split(/\s+/).map(Number));
  return {
    vertices: rows.slice(0, count).map(([x = NaN, z = NaN]) => [x, 0, z]),
    polygons: rows.slice(count).map(([corners = 0, ...rest]) => rest.slice(0, corners).reverse()),
  };
}

/** Cuts each polygon into few pieces of at most `most` corners, none of them flat. */
export function limited({ vertices, polygons }: Mesh, most: number): Mesh {
  const hasGround = (ring: number[]) => {
    const points = ring.map((vertex) => item(vertices, vertex));
    const twice = points.reduce((sum, [x, , z], at) => {
      const [nextX, , nextZ] = item(points, (at + 1) % points.length);
      return sum + x * nextZ - z * nextX;
    }, 0);
    return twice !== 0;
  };
  const cut = (ring: number[]): number[][] => {
    if (ring.length <= most) return [ring];
    for (let size = most; size >= 3; size--) {
      for (let first = 0; first < ring.length; first++) {
        const turned = [...ring.slice(first), ...ring.slice(0, first)];
        const [piece, rest] = [turned.slice(0, size), [...turned.slice(size - 1), item(turned, 0)]];
        if (hasGround(piece) && hasGround(rest)) return [piece, ...cut(rest)];
      }
    }
    throw new Error('a polygon has no ground');
  };
  return { vertices, polygons: polygons.flatMap(cut) };
}

export function item<T>(list: readonly T[], at: number): T {
  const found = list[at];
  if (found === undefined) throw new Error(`a list of ${list.length} has no item ${at}`);
  return found;
}
