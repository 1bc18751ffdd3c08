// Files that were dropped or chosen together, as one source.

import { importFile } from 'wayfold/bake';
import type { Source } from './source.js';

/** The kinds of map that come with other files, and the kinds of those. */
const COMPANIONS: [RegExp, RegExp][] = [
  [/\.ya?ml$/i, /\.(png|pgm)$/i],
  [/\.(gltf|glb)$/i, /\.(bin|png|jpe?g|webp|ktx2)$/i],
  [/\.obj$/i, /\.(mtl|png|jpe?g)$/i],
  [/\.gr$/i, /\.co$/i],
  [/\.(map|mesh)$/i, /\.scen$/i],
];
const NOT_DRAWN = 'the viewer cannot draw this scene, so only its walkable surface is shown';

function comesWith(other: File, main: File): boolean {
  return COMPANIONS.some(([own, others]) => own.test(main.name) && others.test(other.name));
}

/** The map is the first file that is no companion of another. */
export function sourceOfFiles(files: File[]): Source | undefined {
  const main = files.find((file) => !files.some((other) => comesWith(file, other)));
  if (!main) return undefined;
  const others = files.filter((file) => file !== main);
  const contents = new Map<File, Uint8Array>();

  /** One browser refuses to read a file that has changed, and another reads it as far as its old length. */
  async function read(file: File): Promise<File> {
    const bytes = await file.arrayBuffer().then(
      (buffer) => new Uint8Array(buffer),
      () => undefined,
    );
    const first = contents.get(file);
    if (bytes && (!first || isSame(first, bytes))) {
      contents.set(file, bytes);
      return new File([bytes], file.name);
    }
    if (!first)
      throw new Error(`${file.name} cannot be read. It may be a folder, or have changed.`);
    source.isStale = true;
    throw new Error(`${file.name} has changed on disk. Open it again, and your work will stay.`);
  }

  const source: Source = {
    name: main.name,
    isFile: true,
    strays: others.filter((it) => !comesWith(it, main)).map(({ name }) => name),
    async make(settings, control) {
      const [file, files] = [await read(main), await Promise.all(others.map(read))];
      const made = await importFile(file, { ...settings, ...control, files });
      // A `.wayfold` file remembers its bake, but not its scene.
      if (!made.world.report().bake || /wayfold/i.test(made.format)) return made;
      try {
        const { readLevel } = await import('./level.js');
        return { ...made, scenery: await readLevel(file, files, made.format, settings) };
      } catch {
        return { ...made, notes: [...made.notes, NOT_DRAWN] };
      }
    },
  };
  return source;
}

function isSame(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, at) => byte === b[at]);
}
