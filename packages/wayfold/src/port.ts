// A world's engine in wasm memory, and the numbers in which it leaves its answers.

import type * as lite from '../wasm/lite.js';
import { Handle } from './handle.js';
import { decode } from './wire.js';

/** The methods of one module's class, which the same class of a larger module has too. */
export type Calls<T> = Pick<T, keyof T>;

export class Port<T extends Calls<lite.Engine>> extends Handle<T> {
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
