// The peers that are written in JavaScript.

import { createRequire } from 'node:module';
import * as cat from 'navcat';
import PF from 'pathfinding';
import { BufferGeometry, Float32BufferAttribute, Vector3 } from 'three';
import type { Point } from 'wayfold';
import { limited, type Ends, type Mesh } from './data.js';
import { engine, type Engine } from './race.js';

export function navcat({ vertices, polygons }: Mesh): Engine {
  const flat = vertices.flat();
  const far = flat.reduce((most, value) => Math.max(most, value)) + 1;
  const bounds: cat.Box3 = [-1, -1, -1, far, 1, far];
  const external = polygons.map((ring) => ({ vertices: ring, flags: 1, area: 0 }));
  const tile = cat.polygonsToNavMeshTilePolys(external, flat, 0, bounds);
  const navMesh = Object.assign(cat.createNavMesh(), {
    origin: [-1, -1, -1],
    tileWidth: far + 1,
    tileHeight: far + 1,
  });
  const sizes = {
    cellSize: 1 / 32,
    cellHeight: 1 / 32,
    walkableHeight: 2,
    walkableRadius: 0,
    walkableClimb: 0.5,
  };
  const detail = cat.polysToTileDetailMesh(tile.polys);
  cat.addTile(
    navMesh,
    cat.buildTile({ ...tile, ...detail, ...sizes, bounds, tileX: 0, tileY: 0, tileLayer: 0 }),
  );
  return engine(
    'navcat',
    ({ from, to }) => cat.findPath(navMesh, from, to, [0.1, 1, 0.1], cat.DEFAULT_QUERY_FILTER),
    ({ path }) => path.map((point) => point.position),
  );
}

interface Zones {
  setZoneData(zone: string, data: unknown): void;
  getGroup(zone: string, position: Vector3, checkPolygon: boolean): number;
  findPath(from: Vector3, to: Vector3, zone: string, group: number): Vector3[] | null;
}

/** Finding the start's group is not timed, since a game does that once for each agent. */
export function threePathfinding(source: Mesh): Engine {
  // Its ES module is not marked as one, so Node cannot import it.
  const { Pathfinding } = createRequire(import.meta.url)('three-pathfinding') as {
    Pathfinding: { new (): Zones; createZone(geometry: BufferGeometry): unknown };
  };
  const { vertices, polygons } = limited(source, 3);
  const positions = new Float32BufferAttribute(vertices.flat(), 3);
  const zones = new Pathfinding();
  zones.setZoneData(
    'map',
    Pathfinding.createZone(
      new BufferGeometry().setAttribute('position', positions).setIndex(polygons.flat()),
    ),
  );
  const prepare = (ends: Ends) => {
    const [from, to] = [new Vector3(...ends.from), new Vector3(...ends.to)];
    const group = zones.getGroup('map', from, true);
    return () => zones.findPath(from, to, 'map', group);
  };
  const points = (ends: Ends) => [
    ends.from,
    ...(prepare(ends)() ?? []).map(({ x, y, z }): Point => [x, y, z]),
  ];
  return { name: 'three-pathfinding', prepare, points };
}

/** A search spoils its grid. The copy that each one needs is not timed. */
export function pathFindingJs(rows: number[][]): Engine[] {
  const grid = new PF.Grid(rows);
  const options = {
    diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: PF.Heuristic.octile,
  };
  const finders = { 'A*': new PF.AStarFinder(options), 'jump points': PF.JumpPointFinder(options) };
  return Object.entries(finders).map(([name, finder]) => {
    const prepare = ({ from, to }: Ends) => {
      const copy = grid.clone();
      return () => finder.findPath(from[0] - 0.5, from[2] - 0.5, to[0] - 0.5, to[2] - 0.5, copy);
    };
    const points = (ends: Ends) =>
      prepare(ends)().map(([x = NaN, z = NaN]): Point => [x + 0.5, 0, z + 0.5]);
    return { name: `PathFinding.js, ${name}`, prepare, points };
  });
}
