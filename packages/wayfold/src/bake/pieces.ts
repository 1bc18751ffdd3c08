// Baking a world's pieces away from the page's thread, and building the index that they cost it.

import { WayfoldError } from '../error.js';
import { list, packTriangles } from '../input.js';
import { level as levelModule } from '../modules/level.js';
import type { PieceEdit } from '../types.js';
import type { World } from '../worlds/world.js';
import { bakeLevel, make, open, type BakeOptions, type Level } from './make.js';
import { Mirror } from './mirror.js';
import { hasWorker, type Control } from './run.js';

/** How long the pieces must have been still before an index is worth building, in milliseconds. */
const STILLNESS = 1000;

interface State {
  /** It resolves when all that has been asked for is over, whether or not that failed. */
  queue: Promise<unknown>;
  mirror?: Mirror;
  /** Whether the world has ever had an index. */
  wantsIndex?: boolean;
  indexing?: AbortController;
  /** What it was baked from, while it may yet be baked again to take pieces. */
  recipe?: [Level, BakeOptions];
  wasm?: Control['wasm'];
}

const states = new WeakMap<World, State>();
const dropped = new FinalizationRegistry(release);

function stateOf(world: World): State {
  const known = states.get(world);
  if (known) return known;
  const state: State = { queue: Promise.resolve() };
  states.set(world, state);
  dropped.register(world, state);
  world.onDispose = () => release(state);
  return state;
}

function release(state: State): void {
  state.indexing?.abort();
  state.mirror?.end();
  state.indexing = state.mirror = state.recipe = undefined;
}

/**
 * Puts and removes pieces, all or none. A browser bakes them in a Worker, while the world goes on as it
 * was, and builds a new index once they have been still for a second. Calls take effect in turn.
 *
 * @example
 * const positions = [8, 0, 4, 8, 0, 6, 14, 0, 6];
 * await rebake(world, [{ remove_piece: 'ferry' }, { put_piece: { id: 'pier', positions } }]);
 */
export async function rebake(world: World, edits: PieceEdit[]): Promise<void> {
  const other = Array.from(list('edits', edits)).findIndex(
    (edit) => !/^(put|remove)_piece$/.test(Object.keys({ ...edit }).join()),
  );
  if (other >= 0) {
    const fault = `edits[${other}] must be one "put_piece" or "remove_piece"; \`world.edit\` takes the rest`;
    throw new WayfoldError('invalid_edit', fault);
  }
  // The caller may write to its arrays while this waits.
  const copy = structuredClone(edits);
  return inTurn(world, () => copy);
}

/**
 * As `rebake`, with edits that are decided when their turn comes.
 * @internal
 */
export function inTurn(world: World, decide: () => PieceEdit[]): Promise<void> {
  const state = stateOf(world);
  const done = state.queue.then(async () => {
    if (state.recipe) await makeEditable(world, state, state.recipe);
    const edits = decide();
    if (edits.length === 0) return;
    // A world that takes no pieces says why.
    if (!hasWorker(state.wasm) || !world.takesPieces) {
      world.edit(edits);
      return;
    }
    state.wantsIndex ||= world.level((engine) => engine.has_index());
    state.indexing?.abort();
    try {
      await bakeInWorker(world, state, edits);
    } finally {
      if (state.wantsIndex && state.mirror) indexLater(world, state);
    }
  });
  state.queue = done.catch(() => undefined);
  return done;
}

async function bakeInWorker(world: World, state: State, edits: PieceEdit[]): Promise<void> {
  const compiled = await levelModule.start();
  const isMirrored = () => world.level((engine) => engine.is_mirrored());
  try {
    let bytes;
    // Pieces that are put on this thread meanwhile make the Worker's result useless.
    do {
      const saved = state.mirror && isMirrored() ? undefined : world.level((it) => it.mirror());
      state.mirror ??= new Mirror();
      bytes = await state.mirror.rebake({ edits, start: saved && { saved, compiled } });
    } while (!isMirrored());
    const rebaked = bytes;
    world.level((engine) => engine.apply_rebake(rebaked));
  } catch (error) {
    // After anything but a bad edit, nobody knows what the Worker holds.
    if (!(error instanceof WayfoldError && error.code === 'invalid_edit')) release(state);
    throw error;
  }
}

function indexLater(world: World, state: State): void {
  const { signal } = (state.indexing = new AbortController());
  // Without it routes are the same, if slower, so a failure is nobody's concern.
  const start = async () => {
    await reindex(world, { signal }).catch(() => undefined);
    // Its listener would keep the world from the garbage collector.
    if (!signal.aborted) state.indexing = undefined;
  };
  const timer = setTimeout(() => void start(), STILLNESS);
  signal.addEventListener('abort', () => clearTimeout(timer));
}

/**
 * Gives a world the index that it lost to an edit of its pieces, and says whether it has one. It has
 * none if they change again meanwhile, or if no index would speed it up.
 *
 * @example
 * world.removePiece('bridge');
 * await reindex(world);
 */
export async function reindex(world: World, control: Control = {}): Promise<boolean> {
  if (!world.takesPieces) {
    throw new WayfoldError('invalid_argument', 'this world takes no pieces; use `withIndex`');
  }
  if (world.level((engine) => engine.has_index())) return true;
  const { bytes } = await make({ saved: world.save() }, control);
  return world.level((engine) => engine.adopt_index(bytes));
}

/**
 * Bakes a world that takes pieces from its first `rebake` on, by being baked again. So a page that puts
 * none has the smaller map, whose file every entry opens.
 * @internal
 */
export async function bakeForPieces(
  level: Level,
  options: BakeOptions,
): Promise<{ world: World; notes: string[] }> {
  const { grid, wasm, editable } = options;
  const product = await bakeLevel(level, options);
  const canHoldPieces = !grid && (wasm === undefined || levelModule.source !== undefined);
  const world = await open(product, canHoldPieces);
  const state = Object.assign(stateOf(world), { wasm });
  if (canHoldPieces && editable === undefined) {
    const [positions, indices, areas] = packTriangles(level);
    const obstacle_only = Uint8Array.from(level.obstacle_only ?? []);
    const again = { ...options, editable: true, onProgress: undefined, signal: undefined };
    state.recipe = [{ ...level, positions, indices, areas, obstacle_only }, again];
  }
  return { world, notes: product.notes };
}

async function makeEditable(
  world: World,
  state: State,
  [level, options]: [Level, BakeOptions],
): Promise<void> {
  state.wantsIndex = world.level((engine) => engine.has_index());
  const { bytes } = await bakeLevel(level, { ...options, index: false });
  world.level((engine) => engine.replace_map(bytes));
  world.crowd.outdate();
  state.recipe = undefined;
}
