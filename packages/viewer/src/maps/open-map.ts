// A world, with all that the viewer works out about its map once.

import type { Box3 } from 'three';
import { edgePoints } from 'wayfold';
import type { Geometry, Place, Point, Report, World } from 'wayfold';
import { isPlacedAlike } from './carrying.js';
import { inColumns } from './columns.js';
import { Layout, boundsOf } from './layout.js';
import type { FileSettings, Made, Recipe, Source } from './source.js';
import { storeysOf } from './storeys.js';
import { toPoint, vectorAt } from './vectors.js';

/** A grid is drawn as one texture, and graphics cards all take one of this side. */
const MOST_CELLS_A_SIDE = 8192;
const MOST_STATIONS = 100;

export class OpenMap {
  readonly source: Source;
  readonly settings: FileSettings;
  readonly world: World;
  /** The same map without obstacles. */
  readonly bare: World;
  readonly geometry: Geometry;
  readonly report: Report;
  /** In the map's axes. */
  readonly bounds: Box3;
  readonly layout: Layout;
  /** Whether it had an index when it was opened. Paint and bridges take that away. */
  readonly wasIndexed: boolean;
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

  /** It takes the place on the stage of an `earlier` one of the same source, if it fits there. */
  constructor(
    { source, settings }: Recipe,
    readonly made: Made,
    earlier?: OpenMap,
  ) {
    [this.source, this.settings] = [source, settings];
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
    this.geometry = geometry;
    this.report = world.report();
    this.bare = world.snapshot();
    const removals = this.report.obstacles.map(({ id }) => ({ remove_obstacle: id }));
    if (removals.length > 0) this.bare.edit(removals);
    this.wasIndexed = earlier?.world === world ? earlier.wasIndexed : this.report.index !== null;
    this.bounds = boundsOf(geometry, world.up);
    const fits = earlier?.layout.holds(this.bounds) && isPlacedAlike(earlier.settings, settings);
    this.layout = earlier && fits ? earlier.layout : new Layout(world.up, this.bounds);
    this.storeys = storeysOf(geometry, this.layout);
    this.nodes = new Map(geometry.kind === 'graph' ? geometry.ids.map((id, at) => [id, at]) : []);
    this.stations = this.#findStations();
  }

  /** Whether the map lies on the floors of its scenery. */
  get isBakedScene(): boolean {
    return this.made.scenery !== undefined && this.report.bake !== null;
  }

  /** The first name from `number` on that no obstacle or piece has. A saved map stores those made before. */
  freeId(noun: string, number: number): string {
    const isTaken = (id: string) => this.world.hasObstacle(id) || this.world.hasPiece(id);
    while (isTaken(`${noun} ${number}`)) number++;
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

  /** Whether a vehicle can get there from the main network, and back. */
  isOnNetwork(place: Place): boolean {
    const hub = (this.report.kind === 'graph' && this.report.islands[0]?.node) || '';
    return this.bare.findPath({ from: hub, via: [place], to: hub }).status === 'complete';
  }

  /** The first few that are on the main network. */
  #findStations(): Map<string, Point> {
    const { report, source, bare } = this;
    if (report.kind !== 'graph' || !this.hasPositions) return new Map();
    const ids = source.stations ?? report.locations ?? [];
    const found = ids.slice(0, MOST_STATIONS).flatMap((id) => {
      const route = bare.findPath({ from: id, to: id });
      const [point] = route.status === 'complete' ? route.points : [];
      return point && this.isOnNetwork(id) ? [[id, point] as const] : [];
    });
    return new Map(found.length > 1 ? found : []);
  }

  #numberOf(id: string): number | undefined {
    return this.nodes.get(this.idOf(id) ?? id);
  }
}
