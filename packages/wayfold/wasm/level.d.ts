/* tslint:disable */
/* eslint-disable */

export class Engine {
    private constructor();
    free(): void;
    /**
     * Takes the index in a file of this world's map, unless the map has changed since.
     */
    adopt_index(file: Uint8Array | number[]): boolean;
    agent_ids(): string[];
    agent_route(id: string): Float64Array;
    agent_state(id: string): string | undefined;
    /**
     * Leaves the answer.
     */
    agents(lists_routes: boolean): void;
    /**
     * Leaves the names of the algorithms that can answer a query.
     */
    algorithms(query: Float64Array | number[]): void;
    apply_rebake(bytes: Uint8Array | number[]): void;
    /**
     * Leaves the answer to the question called `name`.
     */
    ask(name: string, question: Float64Array | number[]): void;
    /**
     * A query with no options. If its route has only the keys that all routes have, it leaves just
     * their numbers, and gives `true`. Otherwise it leaves the answer.
     */
    find_path(from_x: number, from_y: number, from_z: number, to_x: number, to_y: number, to_z: number): boolean;
    /**
     * The arguments are a route's lists. `link_legs` has a point, a cost and a duration, or -1, for each link.
     */
    follow(points: Float64Array | number[], stops: Uint32Array | number[], order: Uint32Array | number[], pivots: Uint32Array | number[], link_ids: string[], link_legs: Float64Array | number[]): Walker;
    geometry(): Lists;
    /**
     * Nine numbers for each triangle of the ground that the agent of a query can use.
     */
    ground_for(query: Float64Array | number[]): Float64Array;
    has_index(): boolean;
    has_obstacle(id: string): boolean;
    has_piece(id: string): boolean;
    /**
     * Whether the mirror has this world's pieces, which an edit on this thread undoes.
     */
    is_mirrored(): boolean;
    is_z_up(): boolean;
    kind(): string;
    static load(bytes: Uint8Array | number[]): Engine;
    /**
     * What that address is in.
     */
    memory(): WebAssembly.Memory;
    /**
     * The file for a new mirror.
     */
    mirror(): Uint8Array;
    /**
     * The address of the numbers, which holds until the next call.
     */
    numbers(): number;
    /**
     * Leaves in the numbers the time, then all positions, all headings and all velocities.
     */
    publish_agents(): void;
    /**
     * In the mirror: carries out edits of pieces, and gives what they changed.
     */
    rebake(request: Float64Array | number[]): Uint8Array;
    /**
     * Goes on with another bake of the same level. The edits so far and the agents carry over.
     */
    replace_map(file: Uint8Array | number[]): void;
    /**
     * Leaves the report.
     */
    report(): void;
    /**
     * Leaves the answer.
     */
    request(request: Float64Array | number[]): void;
    save(keeps_pieces: boolean): Uint8Array;
    snapshot(): Engine;
    start_search(query: Float64Array | number[]): Search;
    step(seconds: number): string[];
    takes_pieces(): boolean;
    work(): number;
}

/**
 * Lists to be taken in turn, in the order in which they were written.
 */
export class Lists {
    private constructor();
    free(): void;
    names(): string[];
    take(): Float64Array;
}

/**
 * A map on its way out.
 */
export class Made {
    private constructor();
    free(): void;
    static bake(positions: Float64Array | number[], indices: Uint32Array | number[], areas: Uint8Array | number[], obstacle_only: Uint8Array | number[], pieces: Float64Array | number[], is_z_up: boolean, settings: Float64Array | number[], labels: Float64Array | number[], progress: { report(share: number): void }): Made;
    bytes(): Uint8Array;
    choices(): string[];
    format(): string;
    index(memory_budget: number | null | undefined, progress: { report(share: number): void }): void;
    /**
     * Gives it the index that suits it, if one does.
     */
    index_suitably(progress: { report(share: number): void }): void;
    /**
     * Reads a `.wayfold` file, to index it.
     */
    static load(bytes: Uint8Array | number[]): Made;
    notes(): string[];
    takes_pieces(): boolean;
}

export class Search {
    private constructor();
    free(): void;
    /**
     * The answer, or no numbers while there is none.
     */
    advance(steps: number): Float64Array;
    work(): number;
}

export class Walker {
    private constructor();
    free(): void;
    advance(seconds: number): string[];
    /**
     * Its position, its heading, how far it has come, and 1 if it has arrived.
     */
    pose(): Float64Array;
    set_pace(speed?: number | null, turn_rate?: number | null, look_ahead?: number | null): void;
}

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
