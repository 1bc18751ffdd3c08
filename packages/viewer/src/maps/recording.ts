// A search's steps, as the open and closed sets after any number of expansions.

import type { Query, Route } from 'wayfold';
import type { OpenMap } from './open-map.js';

export const [UNSEEN, OPEN, CLOSED] = [0, 1, 2];

/** A recording stops here, since all of it is kept in memory. */
const MOST_EXPANSIONS = 500_000;

export interface Sets {
  /** `UNSEEN`, `OPEN` or `CLOSED`, for each polygon, cell or node. */
  marks: Uint8Array;
  open: number;
  closed: number;
}

export class Recording {
  readonly route: Route;
  readonly #events: string;
  readonly #pieces: number[];
  /** The index in the events of each expansion. */
  readonly #expansions: number[] = [];
  readonly #size: number;

  constructor(map: OpenMap, query: Query) {
    this.route = map.world.findPath({ ...query, steps: true, budget: MOST_EXPANSIONS });
    const { events = '', nodes = [] } = this.route.steps ?? {};
    this.#events = events;
    this.#pieces = nodes.map((it) => (typeof it === 'string' ? (map.nodes.get(it) ?? -1) : it));
    this.#size = map.geometry.islands.length;
    for (let at = 0; at < events.length; at++) if (events[at] === 'c') this.#expansions.push(at);
  }

  get length(): number {
    return this.#expansions.length;
  }

  setsAfter(expansions: number): Sets {
    const marks = new Uint8Array(this.#size);
    const end = this.#expansions[expansions] ?? this.#events.length;
    for (let at = 0; at < end; at++) {
      marks[this.#pieces[at] ?? -1] = this.#events[at] === 'c' ? CLOSED : OPEN;
    }
    const count = (mark: number) => marks.reduce((sum, it) => sum + Number(it === mark), 0);
    return { marks, open: count(OPEN), closed: count(CLOSED) };
  }
}
