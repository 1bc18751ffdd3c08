// A world's engine in wasm memory, and the numbers in which it leaves its answers.

import type { Engine } from '../wasm/lite.js';
import { Handle } from './handle.js';
import { decode } from './wire.js';

export class Port<T extends Engine> extends Handle<T> {
  readonly #memory: WebAssembly.Memory;

  constructor(engine: T) {
    super(engine);
    this.#memory = engine.memory();
  }

  /** The numbers that the last call left. The view dies at the next call. */
  numbers(): Float64Array {
    const address = this.use((engine) => engine.numbers()) >>> 0;
    const { buffer } = this.#memory;
    return new Float64Array(buffer, address + 8, new DataView(buffer).getFloat64(address, true));
  }

  /** The value that `call` leaves. */
  answer(call: (engine: T) => void): unknown {
    this.use(call);
    return decode(this.numbers());
  }
}
