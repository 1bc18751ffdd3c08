// Saving the map and the route as files.

import { map } from './map.js';
import { outcome } from './route.js';

/** A download has begun long before this many milliseconds have passed. */
const KEPT_FOR = 60_000;

export function saveMap(): void {
  if (map.value) download('.wayfold', new Blob([map.value.world.save()]));
}

/** The result as `wayfold path --json` prints it. */
export function saveRoute(): void {
  const route = outcome.value?.route;
  if (route) download('-route.json', new Blob([`${JSON.stringify(route)}\n`]));
}

function download(ending: string, content: Blob): void {
  const link = document.createElement('a');
  link.download = (map.value?.source.name.replace(/(?<=.)\.[^.]*$/, '') ?? '') + ending;
  link.href = URL.createObjectURL(content);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_FOR);
}
