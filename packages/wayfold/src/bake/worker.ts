// The Worker. It does one job, or else bakes the pieces of one world for as long as that lasts.

import instantiate, { Engine } from '../../wasm/level.js';
import { WayfoldError, guard, type ErrorCode } from '../error.js';
import type { PieceEdit } from '../types.js';
import { encode } from '../wire.js';
import { perform, type Job, type Progress } from './job.js';

export interface Rebaking {
  edits: PieceEdit[];
  /** The world's map and the `level` module, unless the Worker has them already. */
  start: { saved: Uint8Array; compiled: WebAssembly.Module } | undefined;
}

export type Message<Product> =
  { progress: Progress } | { product: Product } | { failure: { code: ErrorCode; message: string } };

let mirror: Engine | undefined;

async function rebake({ edits, start }: Rebaking): Promise<{ bytes: Uint8Array }> {
  if (start) {
    await instantiate({ module_or_path: start.compiled });
    mirror?.free();
    mirror = guard(() => Engine.load(start.saved));
  }
  const [engine, request] = [mirror, encode({ edits }, 'invalid_edit')];
  if (!engine) throw new Error('the Worker was given no map');
  return { bytes: guard(() => engine.rebake(request)) };
}

function send(message: Message<object>, transfer: Transferable[] = []): void {
  self.postMessage(message, { transfer });
}

self.onmessage = async ({ data }: MessageEvent<Job | Rebaking>) => {
  try {
    const product = await ('edits' in data
      ? rebake(data)
      : perform(data, (progress) => send({ progress })));
    send({ product }, [product.bytes.buffer as ArrayBuffer]);
  } catch (error) {
    const { code, message } =
      error instanceof WayfoldError ? error : new WayfoldError('crashed', String(error));
    send({ failure: { code, message } });
  }
};
