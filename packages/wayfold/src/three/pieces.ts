// Pieces of a level that keep to objects.

import type { Object3D } from 'three';
import type { Level } from '../bake/index.js';
import { WayfoldError } from '../error.js';
import { refuseUnknown } from '../input.js';
import type { PieceEdit } from '../types.js';
import type { LiveWorld } from '../worlds/live.js';
import type { World } from '../worlds/world.js';
import { drawsOf, presentParts, versionOf, type Draw } from './draws.js';
import { freeId } from './ids.js';
import { triangulate, type MeshSelection } from './triangles.js';

export interface PieceOptions extends MeshSelection {
  /**
   * It takes the place of any piece that has this id, such as a named object of the map's file. The
   * default is its name if that is free, or else a number.
   */
  id?: string;
}

interface Tracked {
  object: Object3D;
  selection: MeshSelection;
  /** Unless it was given one, it gets one when it is first baked. */
  id: string | undefined;
  /** The ids of the pieces that it stands for, such as the level's own. */
  replaces: string[];
  /** As it was last sent to be baked. */
  pose: number[];
  /** Whether a bake is waiting that has not yet looked at it. */
  isWaiting: boolean;
  /** Whether the world should have it, which a `reset` undoes. */
  isPut: boolean;
}

/** The longest name that serves as an id, which may have 1,024 bytes. */
const LONGEST_NAME = 256;

/** Each mesh of a level as a piece, and the id of each. */
export function piecesOf(draws: Draw[]): [Level['pieces'], WeakMap<Object3D, string>] {
  const [ids, taken] = [new WeakMap<Object3D, string>(), new Set<string>()];
  const runs: { id: string; triangles: number }[] = [];
  for (const { mesh, start, end } of draws) {
    let id = ids.get(mesh);
    if (id === undefined) {
      id = mesh.name.slice(0, LONGEST_NAME).replace(/\p{Surrogate}/gu, '');
      for (let number = taken.size; !id || taken.has(id); number++) id = `mesh ${number}`;
      ids.set(mesh, id);
      taken.add(id);
    }
    const last = runs.at(-1);
    if (last?.id === id) last.triangles += (end - start) / 3;
    else runs.push({ id, triangles: (end - start) / 3 });
  }
  return [runs, ids];
}

export class TrackedPieces {
  readonly #tracked = new Map<Object3D, Tracked>();
  /** It resolves when every bake so far is over. */
  #last: Promise<unknown> = Promise.resolve();
  /** Why pieces could not follow their objects, until someone has been told. */
  readonly #failures: unknown[] = [];
  #baker: Promise<typeof import('../bake/pieces.js')> | undefined;

  constructor(
    private readonly world: LiveWorld | World,
    /** Of the meshes that were baked with the level. */
    private readonly levelIds = new WeakMap<Object3D, string>(),
    private readonly defaults: MeshSelection = {},
  ) {}

  async add(object: Object3D, options: PieceOptions): Promise<void> {
    const { id, include, layers, area, obstacle, ...others } = { ...this.defaults, ...options };
    refuseUnknown(others);
    const selection = { area, obstacle, ...presentParts(object, { include, layers }) };
    if (drawsOf(object, selection).length === 0) {
      const fault = `the piece "${object.name}" has no visible mesh, or a scale of 0`;
      throw new WayfoldError('invalid_argument', fault);
    }
    const old = this.#tracked.get(object);
    if (id !== undefined) freeId((it) => it !== old?.id && this.#isTracked(it), object, id);
    const piece: Tracked = {
      object,
      selection,
      id: id ?? old?.id,
      replaces: this.#levelIdsIn(object, include),
      pose: [],
      isWaiting: false,
      isPut: false,
    };
    this.#tracked.set(object, piece);
    try {
      await this.#follow(piece, old);
    } catch (error) {
      if (this.#tracked.get(object) === piece) this.#tracked.delete(object);
      this.#restore(old ? [old] : []);
      throw error;
    }
  }

  async remove(what: Object3D | string): Promise<void> {
    const isId = typeof what === 'string';
    const gone = [...this.#tracked.values()].filter(({ id, object }) =>
      isId ? id === what : isWithin(object, what),
    );
    const own = isId ? [what] : this.#levelIdsIn(what);
    for (const { object } of gone) this.#tracked.delete(object);
    try {
      await this.#inTurn((world) => {
        const edits = removals(world, [...own, ...gone.flatMap(idsOf)]);
        if (edits.length > 0 || gone.length > 0) return edits;
        if (isId) return [{ remove_piece: what }];
        throw new WayfoldError(
          'invalid_argument',
          `"${what.name}" is no piece of the level, and has none below it`,
        );
      });
    } catch (error) {
      this.#restore(gone);
      throw error;
    }
  }

  /** Sends off what has moved, and throws why something that was sent earlier could not be baked. */
  update(): void {
    for (const piece of this.#tracked.values()) {
      if (piece.isWaiting || !this.#isStale(piece)) continue;
      this.#last = this.#follow(piece).catch((error: unknown) => this.#failures.push(error));
    }
    this.#report();
  }

  async rebaked(): Promise<void> {
    this.update();
    await this.#last;
    this.#report();
  }

  #report(): void {
    if (this.#failures.length > 0) throw this.#failures.shift();
  }

  #isStale({ object, selection, id = '', pose, isPut }: Tracked): boolean {
    if (isPut && 'hasPiece' in this.world && !this.world.hasPiece(id)) return true;
    const now = poseOf(drawsOf(object, selection));
    return now.length !== pose.length || now.some((it, at) => !Object.is(it, pose[at]));
  }

  /** The object is read when its turn comes, so one that keeps moving never has more than one bake waiting. */
  async #follow(piece: Tracked, old?: Tracked): Promise<void> {
    const { object, selection } = piece;
    [piece.isWaiting, piece.isPut] = [true, false];
    await this.#inTurn((world) => {
      piece.isWaiting = false;
      if (old) piece.replaces.push(...idsOf(old));
      if (this.#tracked.get(object) !== piece) return [];
      const isTaken = (id: string) =>
        this.#isTracked(id) || (world.hasPiece(id) && !piece.replaces.includes(id));
      const id = (piece.id ??= freeId(isTaken, object, undefined));
      const draws = drawsOf(object, selection);
      piece.pose = poseOf(draws);
      if (draws.length === 0) return removals(world, idsOf(piece));
      const others = piece.replaces.filter((it) => it !== id && !this.#isTracked(it));
      return [...removals(world, others), { put_piece: { id, ...triangulate(draws, selection) } }];
    });
    piece.isPut = piece.pose.length > 0 && !piece.isWaiting;
  }

  #inTurn(decide: (world: World) => PieceEdit[]): Promise<void> {
    const { world } = this;
    if (!('hasPiece' in world)) {
      throw new WayfoldError('left_out', "this world takes no pieces; import from 'wayfold'");
    }
    this.#baker ??= import('../bake/pieces.js').catch((error: unknown) => {
      this.#baker = undefined;
      throw error;
    });
    const done = this.#baker.then(({ inTurn }) => inTurn(world, () => decide(world)));
    this.#last = done.catch(() => undefined);
    return done;
  }

  /** After an edit that failed, and so left the world as it was. */
  #restore(pieces: Tracked[]): void {
    for (const piece of pieces) {
      if (!this.#tracked.has(piece.object)) this.#tracked.set(piece.object, piece);
    }
  }

  #isTracked(id: string): boolean {
    return [...this.#tracked.values()].some((piece) => piece.id === id);
  }

  #levelIdsIn(object: Object3D, include?: MeshSelection['include']): string[] {
    if (include?.(object) === false) return [];
    const below = object.children.flatMap((child) => this.#levelIdsIn(child, include));
    return [this.levelIds.get(object) ?? [], below].flat();
  }
}

function idsOf({ id, replaces }: Tracked): string[] {
  return id === undefined ? replaces : [id, ...replaces];
}

function removals(world: World, ids: string[]): PieceEdit[] {
  return [...new Set(ids)].filter((id) => world.hasPiece(id)).map((id) => ({ remove_piece: id }));
}

function isWithin(object: Object3D | null, root: Object3D): boolean {
  return object !== null && (object === root || isWithin(object.parent, root));
}

/** All that its triangles depend on, but for bones and morph targets, which would change in every frame. */
function poseOf(draws: Draw[]): number[] {
  return draws.flatMap((draw) => {
    const { mesh, material, matrix, start, end } = draw;
    const { id, index } = mesh.geometry;
    return [
      id,
      versionOf(draw),
      index?.version ?? 0,
      material.side,
      start,
      end,
      ...matrix.elements,
    ];
  });
}
