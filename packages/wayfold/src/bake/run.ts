// Runs a job: in a Worker where there is one, and otherwise on this thread.

import { WayfoldError } from '../error.js';
import { host, loadFailure } from '../host.js';
import { level } from '../modules/level.js';
import type { Job, Product, Progress } from './job.js';
import type { Message } from './worker.js';

export interface Control {
  onProgress?: (progress: Progress) => void;
  /** Stops the work, and rejects with the signal's reason. */
  signal?: AbortSignal;
  /**
   * Where `wayfold/bake.wasm` is served, for a bundler that cannot find it. Such a bundler cannot
   * find the Worker either, so the work is then done on the calling thread.
   */
  wasm?: URL | string;
}

/** A Worker would look for the wasm beside the package. */
export function hasWorker(wasm?: Control['wasm']): boolean {
  return typeof Worker !== 'undefined' && wasm === undefined && !host.wasm.bake;
}

/** `onFailure` hears if it cannot start. */
export function startWorker(onFailure: (error: WayfoldError) => void): Worker {
  const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  worker.onerror = (event) => onFailure(loadFailure("the baker's Worker", event.message));
  return worker;
}

/** `suitsLevel` says that the smaller module can do the job. */
export async function run(job: Job, suitsLevel: boolean, control: Control): Promise<Product> {
  control.signal?.throwIfAborted();
  // On this thread that module would share its memory with the worlds, and never give it back.
  const product = await (hasWorker(job.wasm)
    ? runInWorker(job, control, suitsLevel)
    : runHere(job, control));
  control.signal?.throwIfAborted();
  return product;
}

/** What a callback throws is kept until the end, since it would unwind wasm without freeing. */
async function runHere(job: Job, { onProgress }: Control): Promise<Product> {
  const { perform } = await import('./job.js');
  const thrown: unknown[] = [];
  const product = await perform(job, (progress) => {
    try {
      onProgress?.(progress);
    } catch (error) {
      thrown.push(error);
    }
  });
  if (thrown.length > 0) throw thrown[0];
  return product;
}

/** Each job has a Worker of its own, since wasm memory is given back only when that ends. */
async function runInWorker(
  job: Job,
  { onProgress, signal }: Control,
  usesLevel: boolean,
): Promise<Product> {
  signal?.throwIfAborted();
  const finished = new AbortController();
  try {
    return await new Promise((resolve, reject) => {
      const worker = startWorker(reject);
      finished.signal.onabort = () => worker.terminate();
      const abort = () => reject(signal?.reason as Error);
      signal?.addEventListener('abort', abort, { signal: finished.signal });
      worker.onmessage = ({ data }: MessageEvent<Message<Product>>) => {
        if ('progress' in data) onProgress?.(data.progress);
        else if ('product' in data) resolve(data.product);
        else reject(new WayfoldError(data.failure.code, data.failure.message));
      };
      const starting = usesLevel ? level.start() : Promise.resolve(undefined);
      starting.then((compiled) => worker.postMessage({ ...job, compiled })).catch(reject);
    });
  } finally {
    finished.abort();
  }
}
