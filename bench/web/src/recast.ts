// recast-navigation, given the mesh as one Detour tile.

import {
  NavMesh,
  NavMeshCreateParams,
  NavMeshQuery,
  Raw,
  createNavMeshData,
  init,
} from 'recast-navigation';
import type { Point } from 'wayfold';
import { item, limited, type Mesh } from './data.js';
import { engine, type Engine } from './race.js';

const CORNERS = 6;
const NONE = 0xffff;
/** The mesh's whole coordinates stay exact, and fit 16 bits. */
const CELL = 1 / 32;

export async function recastNavigation(source: Mesh): Promise<Engine> {
  await init();
  const navMesh = new NavMesh();
  const { success, navMeshData } = createNavMeshData(parameters(limited(source, CORNERS)));
  if (!success || !navMesh.initSolo(navMeshData)) throw new Error('Detour refused the mesh');
  const query = new NavMeshQuery(navMesh, { maxNodes: 65535 });
  const options = {
    halfExtents: { x: 0.1, y: 1, z: 0.1 },
    maxPathPolys: 2048,
    maxStraightPathPoints: 512,
  };
  const vector = ([x, y, z]: Point) => ({ x, y, z });
  return engine(
    'recast-navigation',
    ({ from, to }) => query.computePath(vector(from), vector(to), options),
    ({ path }) => path.map(({ x, y, z }) => [x, y, z]),
  );
}

function parameters({ vertices, polygons }: Mesh): NavMeshCreateParams {
  const params = new NavMeshCreateParams();
  const most = (axis: 0 | 2) => vertices.reduce((far, vertex) => Math.max(far, vertex[axis]), 0);
  params.setBoundsMin([-1, -1, -1]);
  params.setBoundsMax([most(0) + 1, 1, most(2) + 1]);
  params.setCellSize(CELL);
  params.setCellHeight(CELL);
  params.setWalkableHeight(2);
  params.setWalkableClimb(0.5);
  params.setBuildBvTree(true);
  // The library takes polygons only from its own baker, so the first fields of its
  // `dtNavMeshCreateParams` are written in place.
  const fields = Uint32Array.of(
    copyIn(Uint16Array.from(vertices.flat(), (value) => (value + 1) / CELL)),
    vertices.length,
    copyIn(records(polygons)),
    copyIn(new Uint16Array(polygons.length).fill(1)),
    copyIn(new Uint8Array(polygons.length)),
    polygons.length,
    CORNERS,
  );
  heap().HEAPU8.set(new Uint8Array(fields.buffer), heap().getPointer(params.raw));
  return params;
}

/** Each polygon's vertices, then its neighbours. */
function records(polygons: number[][]): Uint16Array {
  const edges = (ring: number[]) =>
    ring.map((from, at) => [from, item(ring, (at + 1) % ring.length)]);
  const owners = new Map(
    polygons.flatMap((ring, at) => edges(ring).map((edge) => [edge.join(), at] as const)),
  );
  const list = new Uint16Array(polygons.length * 2 * CORNERS).fill(NONE);
  polygons.forEach((ring, at) => {
    list.set(ring, 2 * CORNERS * at);
    list.set(
      edges(ring).map((edge) => owners.get(edge.reverse().join()) ?? NONE),
      (2 * at + 1) * CORNERS,
    );
  });
  return list;
}

function heap() {
  return Raw.Module as unknown as {
    HEAPU8: Uint8Array;
    _malloc(bytes: number): number;
    getPointer(object: unknown): number;
  };
}

function copyIn(array: Uint8Array | Uint16Array): number {
  const address = heap()._malloc(array.byteLength);
  heap().HEAPU8.set(new Uint8Array(array.buffer), address);
  return address;
}
