// The map that is open, and opening another.

import { ref, shallowRef } from 'vue';
import type { World } from 'wayfold';
import { sourceOfFiles } from '../maps/files.js';
import { OpenMap } from '../maps/open-map.js';
import { LABELS } from '../maps/settings.js';
import type { FileSettings, Source } from '../maps/source.js';
import { messageOf } from '../words.js';

export interface Recipe {
  source: Source;
  settings: FileSettings;
}

export const map = shallowRef<OpenMap>();
/** What was last asked for. It stays after a failure, so that other settings can be tried. */
export const recipe = shallowRef<Recipe>();
/** How much of the map has been made, from 0 to 1, while that goes on. */
export const progress = ref<number>();
export const failure = ref<string>();

/** Counts every change to the world. */
export const revision = ref(0);
/** Counts those that the user made, and not those of obstacles that move by themselves. */
export const edits = ref(0);

type Hook = (map: OpenMap) => void;
const [resets, restores]: [Hook[], Hook[]] = [[], []];
let shown: Recipe | undefined;
let job: AbortController | undefined;

/** Runs when another place is opened. */
export function onReset(hook: Hook): void {
  resets.push(hook);
}

/** Runs when the same place gets a new world, by being painted or baked again. */
export function onRestore(hook: Hook): void {
  restores.push(hook);
}

export async function open(source: Source, settings: FileSettings = {}): Promise<void> {
  job?.abort();
  const { signal } = (job = new AbortController());
  const wanted = { source, settings };
  [recipe.value, progress.value, failure.value] = [wanted, 0, undefined];
  try {
    const onProgress = ({ share }: { share: number }) => (progress.value = share);
    const made = await source.make(settings, { signal, onProgress, labels: LABELS });
    signal.throwIfAborted();
    show(new OpenMap(source, made, isBakedAgain(wanted) ? map.value?.layout : undefined));
    shown = wanted;
  } catch (error) {
    if (signal.aborted) return;
    const message = messageOf(error);
    failure.value = message.includes(source.name) ? message : `${source.name}: ${message}`;
  }
  progress.value = undefined;
}

export function openFiles(files: File[]): void {
  const source = sourceOfFiles(files);
  if (source) void open(source);
}

/** Stops the work or forgets its failure, and goes on with the map that is open. */
export function cancel(): void {
  job?.abort();
  [recipe.value, progress.value, failure.value] = [shown, undefined, undefined];
}

export function replaceWorld(old: OpenMap, world: World): void {
  show(new OpenMap(old.source, { ...old.made, world }, old.layout));
}

/** Changes the world as the user asked. What the engine refuses is shown. */
export function edit(change: (world: World) => void): void {
  try {
    if (map.value) change(map.value.world);
  } catch (error) {
    failure.value = messageOf(error);
  }
  revision.value++;
  edits.value++;
}

function isBakedAgain({ source, settings }: Recipe): boolean {
  const placement = ({ up, scale, mirror_x, cell_size }: FileSettings) =>
    JSON.stringify([up, scale, mirror_x, cell_size]);
  const isSame = shown?.source === source && placement(shown.settings) === placement(settings);
  return isSame && Boolean(map.value?.report.bake ?? settings.scene);
}

function show(next: OpenMap): void {
  const old = map.value;
  map.value = next;
  edit(() => (old?.layout === next.layout ? restores : resets).forEach((hook) => hook(next)));
  old?.dispose();
}
