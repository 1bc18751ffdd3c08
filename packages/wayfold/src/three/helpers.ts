// Objects that draw a map, a route, what a search explored, and where an agent cannot go.

import {
  BufferGeometry,
  Color,
  DoubleSide,
  Float32BufferAttribute,
  Line,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  type ColorRepresentation,
  type Vector3,
} from 'three';
import { refuseUnknown } from '../input.js';
import type { Filter, Link, Place, Point, Steps, Up } from '../types.js';
import type { World } from '../worlds/world.js';
import { vectorsOf, type RouteLike } from './curve.js';
import { facesOf, linesOf, vectorAt, type Faces } from './faces.js';
import { linkOutline, obstacleOutline } from './outlines.js';
import { toPoint, toVector } from './vectors.js';

/** How far above the floor each helper is drawn, so that they do not flicker. */
const LIFT = { map: 0.02, shape: 0.028, search: 0.035, route: 0.05 };

class Patches extends Mesh<BufferGeometry, MeshBasicMaterial> {
  /** It keeps the helper out of what is baked. */
  readonly isWayfoldHelper = true;

  constructor(opacity: number) {
    const look = { vertexColors: true, transparent: true, depthWrite: false, side: DoubleSide };
    super(new BufferGeometry(), new MeshBasicMaterial({ ...look, opacity }));
  }

  override dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }

  protected paint(faces: Faces, pieces: Iterable<[number, Color]>): void {
    const [positions, colors]: [number[], number[]] = [[], []];
    for (const [piece, { r, g, b }] of pieces) {
      for (const { x, y, z } of faces(piece)) {
        positions.push(x, y, z);
        colors.push(r, g, b);
      }
    }
    this.geometry.dispose();
    this.geometry = new BufferGeometry()
      .setAttribute('position', new Float32BufferAttribute(positions, 3))
      .setAttribute('color', new Float32BufferAttribute(colors, 3));
  }
}

type Lines = LineSegments<BufferGeometry, LineBasicMaterial>;

function linesThrough(ends: Vector3[], color: ColorRepresentation): Lines {
  const geometry = new BufferGeometry().setFromPoints(ends);
  return new LineSegments(geometry, new LineBasicMaterial({ color }));
}

export interface MapHelperOptions {
  /** What the colours tell apart. The default is `islands`. */
  color_by?: 'islands' | 'areas';
}

/**
 * Draws the walkable space of a map, with a colour for each island or each area, and the outlines
 * of the links and obstacles that the world has at that time.
 *
 * @example
 * scene.add(new MapHelper(navigation.world));
 */
export class MapHelper extends Patches {
  /** A navmesh's walls, or a graph's edges. */
  readonly lines: Lines;
  /** Those that have no `kind`. */
  readonly links: Lines;
  /** The drops and jumps that the bake found. */
  readonly jumps: Lines;
  readonly obstacles: Lines;

  constructor(world: World, { color_by = 'islands', ...others }: MapHelperOptions = {}) {
    super(0.55);
    refuseUnknown(others);
    const map = world.geometry();
    const groups = color_by === 'areas' && 'areas' in map ? map.areas : map.islands;
    this.paint(facesOf(map, world.up), colored(map.islands, groups));
    const nodes = new Map(map.kind === 'graph' ? map.ids.map((id, at) => [id, at]) : []);
    const pointOf = (place: Place): Point => {
      if (typeof place !== 'string') return place;
      const hasPositions = map.kind === 'graph' && map.positions.length > 0;
      return hasPositions ? toPoint(vectorAt(map.positions, nodes.get(place) ?? 0)) : [0, 0, 0];
    };
    const contents = world.contents();
    const outlines = (links: Link[]) =>
      links.flatMap((it) => linkOutline(it, world.up, pointOf)).map(toVector);
    const obstacles = contents.obstacles
      .filter((it) => it.enabled !== false)
      .flatMap((it) => obstacleOutline(it, world.up, pointOf));
    this.lines = linesThrough(linesOf(map), 0x1d4e6b);
    this.links = linesThrough(outlines(contents.links.filter((it) => !it.kind)), 0x8a2be2);
    this.jumps = linesThrough(outlines(contents.links.filter((it) => it.kind)), 0xe07b00);
    this.obstacles = linesThrough(obstacles.map(toVector), 0x6e4526);
    this.add(this.lines, this.links, this.jumps, this.obstacles);
    this.position[world.up] = LIFT.map;
  }

  override dispose(): void {
    super.dispose();
    for (const { geometry, material } of [this.lines, this.links, this.jumps, this.obstacles]) {
      geometry.dispose();
      material.dispose();
    }
  }
}

function* colored(
  islands: ArrayLike<number>,
  groups: ArrayLike<number>,
): Iterable<[number, Color]> {
  // Steps of the golden ratio keep any number of hues apart.
  const hue = (piece: number) => 0.55 + 0.618 * (groups[piece] ?? 0);
  for (let piece = 0; piece < islands.length; piece++) {
    if (islands[piece] !== -1) yield [piece, new Color().setHSL(hue(piece), 0.7, 0.4)];
  }
}

/**
 * Draws in red the ground that is too narrow, low or steep for one agent, and the rest in green.
 *
 * @example
 * scene.add(new ShapeHelper(navigation.world, { radius: 0.45, climb: 0.03, slope: 6 }));
 */
export class ShapeHelper extends Mesh<BufferGeometry, MeshBasicMaterial> {
  /** It keeps the helper out of what is baked. */
  readonly isWayfoldHelper = true;
  /** The ground that the agent can use. It hides the red under it. */
  readonly room: Mesh<BufferGeometry, MeshBasicMaterial>;

  constructor(world: World, agent: Pick<Filter, 'radius' | 'height' | 'climb' | 'slope'>) {
    const ground = (filter: Filter) =>
      new BufferGeometry().setAttribute(
        'position',
        new Float32BufferAttribute(world.groundFor(filter), 3),
      );
    super(ground({ radius: 0 }), new MeshBasicMaterial({ color: 0xd9453b, side: DoubleSide }));
    const onTop = { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -4 };
    this.room = new Mesh(
      ground(agent),
      new MeshBasicMaterial({ color: 0x6fbf8b, side: DoubleSide, ...onTop }),
    );
    this.position[world.up] = LIFT.shape;
    this.room.position[world.up] = LIFT.search - LIFT.shape - 0.002;
    this.add(this.room);
  }

  override dispose(): void {
    for (const { geometry, material } of [this, this.room]) {
      geometry.dispose();
      material.dispose();
    }
  }
}

export interface RouteHelperOptions {
  color?: ColorRepresentation;
  /** The line is lifted off the floor along this axis. The default is `y`. */
  up?: Up;
}

/**
 * Draws a route as a line.
 *
 * @example
 * const line = new RouteHelper();
 * scene.add(line);
 * line.show({ points: agent.route });
 */
export class RouteHelper extends Line<BufferGeometry, LineBasicMaterial> {
  constructor(
    route?: RouteLike,
    { color = 0xe8350c, up = 'y', ...others }: RouteHelperOptions = {},
  ) {
    // Being transparent puts it among the other helpers, where its order counts.
    super(new BufferGeometry(), new LineBasicMaterial({ color, transparent: true }));
    refuseUnknown(others);
    this.position[up] = LIFT.route;
    this.renderOrder = 2;
    if (route) this.show(route);
  }

  show(route: RouteLike): void {
    this.geometry.dispose();
    this.geometry = new BufferGeometry().setFromPoints(vectorsOf(route));
  }

  override dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}

/**
 * Draws the open and closed sets of a search that was asked for with `steps: true`.
 *
 * @example
 * const explored = new SearchHelper(world);
 * scene.add(explored);
 * explored.show(world.findPath({ from: [1, 0, 1], to: [9, 0, 9], steps: true }));
 */
export class SearchHelper extends Patches {
  readonly openColor = new Color(0x4cc26a);
  readonly closedColor = new Color(0xf2b134);
  readonly #faces: Faces;
  readonly #numbers: Map<string, number>;

  constructor(world: World) {
    super(0.7);
    const map = world.geometry();
    this.#faces = facesOf(map, world.up);
    this.#numbers = new Map(map.kind === 'graph' ? map.ids.map((id, at) => [id, at]) : []);
    this.position[world.up] = LIFT.search;
    this.renderOrder = 1;
  }

  /** Shows the search as it was after `count` of its steps. */
  show({ steps }: { steps?: Steps }, count = Infinity): void {
    const pieces = new Map<number, Color>();
    steps?.nodes.slice(0, count).forEach((node, at) => {
      const piece = typeof node === 'string' ? this.#numbers.get(node) : node;
      const color = steps.events[at] === 'o' ? this.openColor : this.closedColor;
      if (piece !== undefined) pieces.set(piece, color);
    });
    this.paint(this.#faces, pieces);
  }
}
