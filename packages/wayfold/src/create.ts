// The ways to make a world.

import { Builder } from '../wasm/engine.js';
import { WayfoldError, guard } from './error.js';
import { isZUp, list, packTriangles, refuseUnknown, whole } from './input.js';
import type { Bytes, Triangles } from './input.js';
import { engine } from './modules/engine.js';
import { level } from './modules/level.js';
import { contentOf, type WasmSource } from './modules/module.js';
import type { Point, Up } from './types.js';
import { World } from './worlds/world.js';

export interface MeshOptions {
  up?: Up;
  /** Vertices and open edges that are this close are joined. The default is 0.05. */
  weld?: number;
  /** The highest step across which open edges are joined. The default is 0.5. */
  seam_height?: number;
  /** The triangles lie on the ground everywhere, so allow for no hills between their corners. */
  exact_heights?: boolean;
  /** The radius that the navmesh was baked for. The default is 0. */
  agent_radius?: number;
  /** The headroom that agents need under obstacles. The default is 2. */
  agent_height?: number;
}

type Rows<Cell> = ArrayLike<ArrayLike<Cell>>;

export interface GridOptions {
  up?: Up;
  /** The default is 1. */
  cell_size?: number;
  /** The low corner of the first cell. */
  origin?: Point;
  /** The turn about the origin, as three.js's `rotation.y`. */
  yaw?: number;
  /** An area from 0 to 255 for each cell. */
  areas?: Rows<number>;
  /** The height of each cell's floor. */
  heights?: Rows<number>;
  /** The default `radius` of queries. */
  agent_radius?: number;
  /** The headroom that agents need under obstacles. The default is 2. */
  agent_height?: number;
}

/** Without a cost, it costs the distance between its nodes, or else 1. */
export interface Road {
  begin: string;
  end: string;
  cost?: number;
  /** Whether it also runs from `end` to `begin`. The default is `false`. */
  bidirectional?: boolean;
}

/** A road may have keys of the caller's own, but these would not do what they do in a file. */
const FILE_ONLY_KEYS = ['weight', 'length', 'distance', 'two_way'];

export interface RoadOptions {
  up?: Up;
  /** Where each node is. Without it, ids that all have the shape `"x.y"` lie at (x, 0, y). */
  nodes?: Record<string, Point>;
}

/**
 * Loads the engine. The functions that make a world do so by themselves, so call it only to start
 * early, or to say where `wayfold/engine.wasm` is. `levelWasm` says where `wayfold/level.wasm` is,
 * which is fetched only for a world that takes pieces.
 *
 * @example
 * await init('/assets/engine.wasm');
 */
export async function init(wasm?: WasmSource, levelWasm?: WasmSource): Promise<void> {
  level.source = levelWasm ?? level.source;
  await engine.start(wasm);
}

/**
 * Loads a `.wayfold` file, from its content, its URL, or in Node its path. `wayfold/bake` reads the
 * other formats.
 *
 * @example
 * const world = await load('/level.wayfold');
 */
export async function load(file: Bytes | URL | string): Promise<World> {
  const [bytes] = await Promise.all([contentOf(file), engine.start()]);
  const world = new World(await engine.load(bytes));
  if (!world.takesPieces) return world;
  world.dispose();
  return new World(await level.load(bytes));
}

/**
 * Repairs triangles that are already a navmesh. A level with walls needs `wayfold/bake`.
 *
 * @example
 * const world = await fromTriangles({ positions: [0, 0, 0, 0, 0, 9, 9, 0, 0] });
 */
export async function fromTriangles(
  triangles: Triangles,
  options: MeshOptions = {},
): Promise<World> {
  const { up, weld, seam_height, exact_heights, agent_radius, agent_height, ...others } = options;
  refuseUnknown(others);
  const arrays = packTriangles(triangles);
  await init();
  const builder = new Builder(isZUp(up), agent_radius, agent_height);
  return new World(guard(() => builder.navmesh(...arrays, weld, seam_height, exact_heights)));
}

/**
 * Makes a grid of rows of 0 (free) and 1 (blocked). Columns run along x.
 *
 * @example
 * const world = await fromRows([[0, 0, 0], [1, 1, 0]], { cell_size: 0.5 });
 */
export async function fromRows(rows: Rows<number>, options: GridOptions = {}): Promise<World> {
  const { up, cell_size = 1, origin = [0, 0, 0], yaw = 0, ...rest } = options;
  const { areas = [], heights = [], agent_radius, agent_height, ...others } = rest;
  refuseUnknown(others);
  const columns = list('rows', rows)[0]?.length ?? 0;
  const blocked = flatten('rows', rows, columns);
  const odd = blocked.findIndex((cell) => cell !== 0 && cell !== 1);
  if (odd >= 0) {
    const place = `rows[${Math.floor(odd / columns)}][${odd % columns}]`;
    throw new WayfoldError('invalid_map', `${place} must be 0 (free) or 1 (blocked)`);
  }
  const lists = [
    new Uint8Array(blocked),
    whole(Uint8Array, 'areas', flatten('areas', areas, columns)),
    new Float32Array(flatten('heights', heights, columns)),
    Float64Array.of(cell_size, yaw, ...point('origin', origin)),
  ] as const;
  await init();
  const builder = new Builder(isZUp(up), agent_radius, agent_height);
  return new World(guard(() => builder.grid(columns, ...lists)));
}

/**
 * Makes a directed graph of a list of roads.
 *
 * @example
 * const world = await fromRoads([{ begin: 'dock', end: 'shelf', cost: 12 }]);
 */
export async function fromRoads(roads: readonly Road[], options: RoadOptions = {}): Promise<World> {
  const { up, nodes, ...others } = options;
  refuseUnknown(others);
  const ids = Object.keys(nodes ?? {});
  // An accented name is one node, in whichever Unicode form it comes.
  const numbers = new Map(ids.map((id, number) => [id.normalize(), number]));
  const [ends, costs]: [number[], number[]] = [[], []];
  Array.from(list('roads', roads)).forEach(
    ({ begin, end, cost, bidirectional = false, ...rest }, at) => {
      const refuse = (fault: string) => new WayfoldError('invalid_map', `roads[${at}] ${fault}`);
      const pair = [begin, end].map((id) => {
        if (typeof id !== 'string') throw refuse('must have a "begin" and an "end" that are text');
        const form = id.normalize();
        if (nodes && !numbers.has(form)) throw refuse(`names "${id}", which is not in nodes`);
        const number = numbers.get(form) ?? ids.push(id) - 1;
        numbers.set(form, number);
        return number;
      });
      if (cost !== undefined && !(cost >= 0))
        throw refuse(`costs ${cost}, but must cost 0 or more`);
      if (typeof bidirectional !== 'boolean')
        throw refuse('must have true or false for "bidirectional"');
      const alias = FILE_ONLY_KEYS.find((key) => key in rest);
      if (alias) throw refuse(`has "${alias}", but the keys are "cost" and "bidirectional"`);
      for (const way of bidirectional ? [pair, [...pair].reverse()] : [pair]) {
        ends.push(...way);
        costs.push(cost ?? NaN);
      }
    },
  );
  const listed = nodes && Object.entries(nodes).flatMap(([id, at]) => point(`nodes["${id}"]`, at));
  const positions = new Float64Array(listed ?? positionsInIds(ids, isZUp(up)));
  const edges = [new Uint32Array(ends), new Float64Array(costs)] as const;
  await init();
  return new World(guard(() => new Builder(isZUp(up)).graph(ids, positions, ...edges)));
}

function positionsInIds(ids: string[], zUp: boolean): number[] {
  if (!ids.every((id) => /^[-+]?\d+\.[-+]?\d+$/.test(id))) return [];
  return ids.flatMap((id) => {
    const [x = 0, y = 0] = id.split('.').map(Number);
    return zUp ? [x, y, 0] : [x, 0, y];
  });
}

function point(name: string, value: Point): Point {
  if (list(name, value).length === 3) return value;
  throw new WayfoldError('invalid_argument', `${name} must have 3 numbers, [x, y, z]`);
}

function flatten(name: string, rows: Rows<number>, columns: number): Float64Array {
  const cells = new Float64Array(list(name, rows).length * columns);
  Array.from(rows).forEach((row, at) => {
    if (list(`${name}[${at}]`, row).length !== columns) {
      const fault = `${name}[${at}] has ${row.length} cells, but the first row has ${columns}`;
      throw new WayfoldError('invalid_map', fault);
    }
    cells.set(row, at * columns);
  });
  return cells;
}
