// A Worker that holds a copy of one world's map, and bakes its pieces.

import { WayfoldError } from '../error.js';
import { startWorker } from './run.js';
import type { Message, Rebaking } from './worker.js';

export class Mirror {
  readonly #worker = startWorker((error) => this.#reject?.(error));
  #reject: ((error: WayfoldError) => void) | undefined;

  /** What the edits changed. Only one call may be waiting. */
  async rebake(rebaking: Rebaking): Promise<Uint8Array> {
    try {
      return await new Promise((resolve, reject) => {
        this.#reject = reject;
        this.#worker.onmessage = ({ data }: MessageEvent<Message<{ bytes: Uint8Array }>>) => {
          if ('product' in data) resolve(data.product.bytes);
          if ('failure' in data) reject(new WayfoldError(data.failure.code, data.failure.message));
        };
        this.#worker.postMessage(rebaking);
      });
    } finally {
      // It must not keep its caller, and so the world, from the garbage collector.
      this.#reject = undefined;
      this.#worker.onmessage = null;
    }
  }

  end(): void {
    this.#worker.terminate();
    this.#reject?.(new WayfoldError('disposed', 'the world was disposed while it was being baked'));
  }
}
