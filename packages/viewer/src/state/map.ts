// The map that is open, and opening another.

import { ref, shallowRef } from 'vue';
import type { Place, Point, World } from 'wayfold';
import { carry, isPlacedAlike } from '../maps/carrying.js';
import { sourceOfFiles } from '../maps/files.js';
import { OpenMap } from '../maps/open-map.js';
import { LABELS } from '../maps/settings.js';
import type { FileSettings, Recipe, Source } from '../maps/source.js';
import { messageOf, plain } from '../words.js';

export const map = shallowRef<OpenMap>();
/** What was last asked for. It stays after a failure, so that other settings can be tried. */
export const recipe = shallowRef<Recipe>();
/** What is being done, and how much of it, from 0 to 1. */
export const progress = ref<{ task: string; share: number }>();
export const failure = ref<string>();

/** Counts every change to the world. */
export const revision = ref(0);
/** Counts those that the user made, and not those of obstacles that move by themselves. */
export const edits = ref(0);

/** Gives the place on the new map that a place on the old one has become. */
export type Carry = <Kind extends Place | undefined>(place: Kind) => Kind;

const resets: ((map: OpenMap) => void)[] = [];
const restores: ((map: OpenMap, carry: Carry) => void)[] = [];
let job: AbortController | undefined;

/** Runs when another place is opened. */
export function onReset(hook: (typeof resets)[number]): void {
  resets.push(hook);
}

/** Runs when the same place gets a new world, by being read or baked again. */
export function onRestore(hook: (typeof restores)[number]): void {
  restores.push(hook);
}

/** Does one long job at a time, with its progress and its failure in view. Errors name the file `name`. */
export async function work(
  name: string,
  run: (signal: AbortSignal, report: (verb: string, share: number) => void) => Promise<void>,
): Promise<void> {
  job?.abort();
  const { signal } = (job = new AbortController());
  failure.value = undefined;
  try {
    await run(signal, (verb, share) => (progress.value = { task: `${verb} ${name}`, share }));
  } catch (error) {
    const parts = messageOf(error).split(name).map(plain);
    if (!signal.aborted)
      failure.value = parts.length > 1 ? parts.join(name) : `${name}: ${parts.join()}`;
  }
  if (!signal.aborted) progress.value = undefined;
}

export function open(source: Source, settings: FileSettings = {}): Promise<void> {
  const wanted = (recipe.value = { source, settings });
  return work(source.name, async (signal, report) => {
    report('Opening', 0);
    const made = await source.make(settings, {
      signal,
      labels: LABELS,
      onProgress: ({ stage, share }) => report(stage === 'bake' ? 'Baking' : 'Indexing', share),
    });
    signal.throwIfAborted();
    const earlier = isSuccessor(source) ? map.value : undefined;
    show(new OpenMap(wanted, made, earlier), earlier);
    if (source.strays?.length && !earlier) {
      failure.value = `One map is opened at a time: ${source.name}, and not ${source.strays.join(' or ')}.`;
    }
  });
}

export function openFiles(files: File[]): void {
  const source = sourceOfFiles(files);
  if (source) void open(source, isSuccessor(source) ? recipe.value?.settings : {});
}

/** Stops the work or forgets its failure, and goes on with the map that is open. */
export function cancel(): void {
  job?.abort();
  progress.value = failure.value = undefined;
  const { source, settings } = map.value ?? {};
  if (settings !== recipe.value?.settings)
    recipe.value = source && settings && { source, settings };
}

/** Changes the world as the user asked. What the engine refuses is shown. */
export function edit(change: (world: World) => void): void {
  try {
    if (map.value) change(map.value.world);
  } catch (error) {
    failure.value = plain(messageOf(error));
  }
  revision.value++;
  edits.value++;
}

/** To be called when the world's ground itself has changed. */
export function resurvey(): void {
  const old = map.value;
  if (!old) return;
  map.value = new OpenMap(old, old.made, old);
  old.bare.dispose();
}

/** Whether it is the open map's source, or the same file after a change on disk. */
function isSuccessor(source: Source): boolean {
  const own = map.value?.source;
  return source === own || (own?.isStale === true && own.name === source.name);
}

function show(next: OpenMap, earlier: OpenMap | undefined): void {
  const old = map.value;
  map.value = next;
  const carried = ((place: Place | undefined) => {
    const stays =
      !earlier || typeof place !== 'object' || isPlacedAlike(earlier.settings, next.settings);
    return stays ? place : (next.layout.round(carry(place, earlier, next)) satisfies Point);
  }) as Carry;
  // One that fails must not cost the others their work. A hook may resurvey the map.
  for (const hook of earlier ? restores : resets) edit(() => hook(map.value ?? next, carried));
  old?.world.dispose();
  old?.bare.dispose();
}
