// A world, with all that the viewer works out about its map once.

import { edgePoints } from 'wayfold';
import type { Geometry, Place, Point, Report, World } from 'wayfold';
import { inColumns } from './columns.js';
import { Layout, boundsOf } from './layout.js';
import type { Made, Source } from './source.js';
import { storeysOf } from './storeys.js';
import { toPoint, vectorAt } from './vectors.js';

/** A grid is drawn as one texture, and graphics cards all take one of this side. */
const MOST_CELLS_A_SIDE = 8192;
const MOST_STATIONS = 100;

export class OpenMap {
  readonly world: World;
  /** The same map without the user's obstacles. */
  readonly bare: World;
  readonly geometry: Geometry;
  readonly report: Report;
  readonly layout: Layout;
  /** The heights of its floors on the stage, from the lowest. */
  readonly storeys: number[];
  /** False for a graph whose file does not say where its nodes are. */
  readonly hasPositions: boolean;
  /** Whether it is a graph with lanes for loaded or unloaded vehicles alone. */
  readonly hasLoadRestrictions: boolean;
  /** The number of each of a graph's nodes. */
  readonly nodes: Map<string, number>;
  /** Where a fleet picks up and delivers, by id. A crowd on a map with none wanders. */
  readonly stations: Map<string, Point>;

  /** With the `layout` of another, it takes that one's place on the stage, if it fits there. */
  constructor(
    readonly source: Source,
    readonly made: Made,
    layout?: Layout,
  ) {
    const { world } = made;
    const geometry = world.geometry();
    if (geometry.kind === 'grid' && Math.max(geometry.columns, geometry.rows) > MOST_CELLS_A_SIDE) {
      throw new Error(`the viewer draws grids of at most ${MOST_CELLS_A_SIDE} cells a side`);
    }
    this.hasPositions = geometry.kind !== 'graph' || geometry.positions.length > 0;
    if (geometry.kind === 'graph' && !this.hasPositions)
      geometry.positions = inColumns(geometry, world.up);
    this.hasLoadRestrictions =
      geometry.kind === 'graph' && geometry.load_restrictions.some(Boolean);
    this.world = world;
    this.bare = world.snapshot();
    this.geometry = geometry;
    this.report = world.report();
    const bounds = boundsOf(geometry, world.up);
    this.layout = layout?.holds(bounds) ? layout : new Layout(world.up, bounds);
    this.storeys = storeysOf(geometry, this.layout);
    this.nodes = new Map(geometry.kind === 'graph' ? geometry.ids.map((id, at) => [id, at]) : []);
    this.stations = this.#findStations();
  }

  /** Whether the map lies on the floors of its scenery. */
  get isBakedScene(): boolean {
    return this.made.scenery !== undefined && this.source.takes !== undefined;
  }

  /** The first name from `number` on that no obstacle has. A saved map stores those made before. */
  freeId(noun: string, number: number): string {
    while (this.world.hasObstacle(`${noun} ${number}`)) number++;
    return `${noun} ${number}`;
  }

  pointOf(place: Place): Point {
    if (typeof place !== 'string') return place;
    const positions = this.geometry.kind === 'graph' ? this.geometry.positions : [];
    return toPoint(vectorAt(positions, this.#numberOf(place) ?? 0));
  }

  /** The id of the node that `text` names, in whichever Unicode form. */
  idOf(text: string): string | undefined {
    const form = text.normalize();
    return this.nodes.has(text)
      ? text
      : [...this.nodes.keys()].find((id) => id.normalize() === form);
  }

  /** The points of a lane between two nodes, in either direction, or none if there is no lane. */
  laneBetween(ends: [string, string]): Point[] {
    const { geometry } = this;
    if (geometry.kind !== 'graph') return [];
    const [a, b] = ends.map((id) => this.#numberOf(id));
    const end = geometry.edges.findIndex((node, at) => node === a && geometry.edges[at ^ 1] === b);
    return end < 0 ? [] : edgePoints(geometry, end >> 1);
  }

  dispose(): void {
    this.world.dispose();
    this.bare.dispose();
  }

  /** The first few that are on the main network. */
  #findStations(): Map<string, Point> {
    const { report, source, bare } = this;
    if (report.kind !== 'graph' || !this.hasPositions) return new Map();
    const [ids, hub] = [source.stations ?? report.locations ?? [], report.islands[0]?.node ?? ''];
    const found = ids.slice(0, MOST_STATIONS).flatMap((id) => {
      const route = bare.findPath({ from: id, to: hub, via: [hub, id] });
      const [point] = route.status === 'complete' ? route.points : [];
      return point ? [[id, point] as const] : [];
    });
    return new Map(found.length > 1 ? found : []);
  }

  #numberOf(id: string): number | undefined {
    return this.nodes.get(this.idOf(id) ?? id);
  }
}
