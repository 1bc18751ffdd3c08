// One piece of work for a module that bakes. It runs the same in a Worker and outside one.

import instantiate, { Files, Made } from '../../wasm/bake.js';
import instantiateLevel, { Made as MadeLevel } from '../../wasm/level.js';
import { WayfoldError, guard } from '../error.js';
import { Handle } from '../handle.js';
import { download, host, loadFailure } from '../host.js';
import type { Calls } from '../port.js';

export interface Progress {
  stage: 'bake' | 'index';
  /** How much of the stage is done, from 0 to 1. */
  share: number;
}

export interface Job {
  source:
    | { files: { name: string; bytes: Uint8Array }[] }
    | { level: [Float64Array, Uint32Array, Uint8Array, Uint8Array, Float64Array, boolean] }
    | { saved: Uint8Array };
  /** For the wire. */
  settings: Float64Array;
  /** For the wire. */
  labels: Float64Array;
  index: { memory_budget?: number } | 'suitable' | undefined;
  /** The address of the baking module, if it is not beside the package. */
  wasm: URL | string | undefined;
  /** The `level` module, to use in place of that. It bakes and indexes navmeshes only. */
  compiled?: WebAssembly.Module;
}

export interface Product {
  bytes: Uint8Array;
  takesPieces: boolean;
  format: string;
  choices: string[];
  notes: string[];
}

export async function perform(
  job: Job,
  onProgress: (progress: Progress) => void,
): Promise<Product> {
  await start(job).catch((cause: unknown) => {
    throw cause instanceof WayfoldError ? cause : loadFailure('the baker', cause);
  });
  const handle = new Handle(guard(() => make(job, reporter('bake', onProgress))));
  try {
    return handle.use((made) => {
      const progress = reporter('index', onProgress);
      if (job.index === 'suitable') made.index_suitably(progress);
      else if (job.index) made.index(job.index.memory_budget, progress);
      return {
        bytes: made.bytes(),
        takesPieces: made.takes_pieces(),
        format: made.format(),
        choices: made.choices(),
        notes: made.notes(),
      };
    });
  } finally {
    handle.dispose();
  }
}

async function start({ compiled, wasm }: Job): Promise<unknown> {
  if (compiled) return instantiateLevel({ module_or_path: compiled });
  const source =
    wasm ?? (await host.wasm.bake?.()) ?? new URL('../../wasm/bake.wasm', import.meta.url);
  return instantiate({
    module_or_path: source instanceof Uint8Array ? source : await download(source),
  });
}

function make(job: Job, progress: ReturnType<typeof reporter>): Calls<Made> {
  const { source, settings, labels, compiled } = job;
  const maker = compiled ? MadeLevel : Made;
  if ('level' in source) return maker.bake(...source.level, settings, labels, progress);
  if ('saved' in source) return maker.load(source.saved);
  const files = new Files();
  for (const { name, bytes } of source.files) files.add(name, bytes);
  return files.read(settings, labels, progress);
}

/** Passes on each hundredth once. */
function reporter(stage: Progress['stage'], onProgress: (progress: Progress) => void) {
  let last = -1;
  return {
    report(share: number) {
      if (Math.floor(share * 100) <= last) return;
      last = Math.floor(share * 100);
      onProgress({ stage, share });
    },
  };
}
