// The Worker that does one job.

import { WayfoldError, type ErrorCode } from '../error.js';
import { perform, type Job, type Product, type Progress } from './job.js';

export type Message =
  { progress: Progress } | { product: Product } | { failure: { code: ErrorCode; message: string } };

function send(message: Message, transfer: Transferable[] = []): void {
  self.postMessage(message, { transfer });
}

self.onmessage = async ({ data }: MessageEvent<Job>) => {
  try {
    const product = await perform(data, (progress) => send({ progress }));
    send({ product }, [product.bytes.buffer as ArrayBuffer]);
  } catch (error) {
    const { code, message } =
      error instanceof WayfoldError ? error : new WayfoldError('crashed', String(error));
    send({ failure: { code, message } });
  }
};
