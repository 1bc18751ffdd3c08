// One piece of work for the baking module. It runs the same in a Worker and outside one.

import instantiate, { Files, Made } from '../../wasm/bake.js';
import { guard } from '../error.js';
import { Handle } from '../handle.js';
import { download, host, loadFailure } from '../host.js';

export interface Progress {
  stage: 'bake' | 'index';
  /** How much of the stage is done, from 0 to 1. */
  share: number;
}

export interface Job {
  source:
    | { files: { name: string; bytes: Uint8Array }[] }
    | { level: [Float64Array, Uint32Array, Uint8Array, Uint8Array, boolean] };
  /** As JSON. */
  settings: string;
  /** As JSON. */
  labels: string;
  index: { memory_budget?: number } | undefined;
  /** The address of the baking module, if it is not beside the package. */
  wasm: URL | string | undefined;
}

export interface Product {
  bytes: Uint8Array;
  format: string;
  notes: string[];
}

export async function perform(
  job: Job,
  onProgress: (progress: Progress) => void,
): Promise<Product> {
  const source =
    job.wasm ?? (await host.baker?.()) ?? new URL('../../wasm/bake.wasm', import.meta.url);
  const wasm = source instanceof Uint8Array ? source : await download(source);
  await instantiate({ module_or_path: wasm }).catch((cause: unknown) => {
    throw loadFailure('the baker', cause);
  });
  const handle = new Handle(guard(() => make(job, reporter('bake', onProgress))));
  try {
    return handle.use((made) => {
      if (job.index) made.index(job.index.memory_budget, reporter('index', onProgress));
      return { bytes: made.bytes(), format: made.format(), notes: made.notes() };
    });
  } finally {
    handle.dispose();
  }
}

function make({ source, settings, labels }: Job, progress: ReturnType<typeof reporter>): Made {
  if ('level' in source) return Made.bake(...source.level, settings, labels, progress);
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
