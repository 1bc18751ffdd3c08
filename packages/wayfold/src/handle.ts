// The lifetime of an object in wasm memory.

import { WayfoldError, translate } from './error.js';

/** The garbage collector frees the object, if `dispose` has not. */
export class Handle<T extends { free(): void }> {
  #object: T | undefined;
  #crash: WayfoldError | undefined;

  constructor(object: T) {
    this.#object = object;
  }

  use<Result>(call: (object: T) => Result): Result {
    const object = this.#object;
    if (!object) throw new WayfoldError('disposed', 'it cannot be used after dispose()');
    if (this.#crash) throw this.#crash;
    try {
      return call(object);
    } catch (thrown) {
      const error = translate(thrown);
      if (error instanceof WayfoldError && error.code === 'crashed') this.#crash = error;
      throw error;
    }
  }

  dispose(): void {
    // A call that crashed never gave the object back, so it cannot be freed.
    if (!this.#crash) this.#object?.free();
    this.#object = undefined;
  }
}
