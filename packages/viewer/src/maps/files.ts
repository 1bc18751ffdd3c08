// Files that were dropped or chosen together, as one source.

import { importFile } from 'wayfold/bake';
import type { Source } from './source.js';

const NAMES_OTHERS = /\.(ya?ml|gltf|gr)$/i;
const MAY_BE_NAMED = /\.(bin|co|mtl|png|pgm|jpe?g|webp|ktx2|scen)$/i;
const NOT_DRAWN = 'the viewer cannot draw this scene, so only its walkable surface is shown';

/** The map is the file that names others, or else the first that none would name. */
export function sourceOfFiles(files: File[]): Source | undefined {
  const main =
    files.find(({ name }) => NAMES_OTHERS.test(name)) ??
    files.find(({ name }) => !MAY_BE_NAMED.test(name)) ??
    files[0];
  if (!main) return undefined;
  const others = files.filter((file) => file !== main);
  return {
    name: main.name,
    takes: 'all',
    async make(settings, control) {
      const made = await importFile(main, { ...settings, ...control, files: others });
      // A `.wayfold` file remembers its bake, but not its scene.
      if (!made.world.report().bake || /wayfold/i.test(made.format)) return made;
      try {
        const { readLevel } = await import('./level.js');
        return { ...made, scenery: await readLevel(main, others, made.format, settings) };
      } catch {
        return { ...made, notes: [...made.notes, NOT_DRAWN] };
      }
    },
  };
}
