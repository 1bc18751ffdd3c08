// Saving the map and the route as files.

import { reindex, withIndex } from 'wayfold/bake';
import type { World } from 'wayfold';
import { bridgesBaked } from './bridges.js';
import { map, work } from './map.js';
import { plan } from './plan.js';

/** A download has begun long before this many milliseconds have passed. */
const KEPT_FOR = 60_000;

export async function saveMap(): Promise<void> {
  await bridgesBaked();
  if (!map.value) return;
  const { world, source, report, wasIndexed } = map.value;
  await work(source.name, async (signal, tell) => {
    const onProgress = ({ share }: { share: number }) => tell('Indexing', share);
    const bytes =
      wasIndexed && !report.index ? await indexed(world, { signal, onProgress }) : world.save();
    download('.wayfold', new Blob([bytes]));
  });
}

/** The world's file, with the index that paint or a bridge has cost it. */
async function indexed(world: World, control: Parameters<typeof reindex>[1]) {
  if (world.takesPieces) {
    await reindex(world, control);
    return world.save();
  }
  const copy = await withIndex(world, control);
  const bytes = copy.save();
  copy.dispose();
  return bytes;
}

/** The result as `wayfold path --directions --json` prints it. */
export function saveRoute(): void {
  const route = plan.value?.route;
  if (route) download('-route.json', new Blob([`${JSON.stringify(route)}\n`]));
}

function download(ending: string, content: Blob): void {
  const link = document.createElement('a');
  link.download = (map.value?.source.name.replace(/(?<=.)\.[^.]*$/, '') ?? '') + ending;
  link.href = URL.createObjectURL(content);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_FOR);
}
