// A search that runs a little at a time.

import type { Search } from '../wasm/engine.js';
import { Handle } from './handle.js';
import type { Route } from './types.js';
import { decode } from './wire.js';

/**
 * One query, answered in slices of bounded work, for use inside a frame.
 *
 * @example
 * const search = world.startSearch({ from: [1, 0, 1], to: [900, 0, 900] });
 * // In each frame, until there is a route:
 * const route = search.advance(2000);
 */
export class SlicedSearch {
  readonly #search: Handle<Search>;

  /** @internal */
  constructor(search: Search) {
    this.#search = new Handle(search);
  }

  /** Expands about `steps` more polygons, cells or nodes, and gives the route once there is one. */
  advance(steps: number): Route | undefined {
    const numbers = this.#search.use((search) => search.advance(steps));
    return numbers.length === 0 ? undefined : (decode(numbers) as Route);
  }

  /** The steps taken so far. */
  get work(): number {
    return this.#search.use((search) => search.work());
  }

  /** Frees its memory now. Otherwise the garbage collector does. */
  dispose(): void {
    this.#search.dispose();
  }
}
