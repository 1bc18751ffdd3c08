/* tslint:disable */
/* eslint-disable */

/**
 * The options that all three kinds of map share.
 */
export class Builder {
    free(): void;
    /**
     * `ends` has two nodes for each edge. A cost that was not given is NaN.
     */
    graph(ids: string[], positions: Float64Array | number[], ends: Uint32Array | number[], costs: Float64Array | number[]): Engine;
    /**
     * `placement` is the cell size, the yaw and the origin.
     */
    grid(columns: number, blocked: Uint8Array | number[], areas: Uint8Array | number[], heights: Float32Array | number[], placement: Float64Array | number[]): Engine;
    navmesh(positions: Float64Array | number[], indices: Uint32Array | number[], areas: Uint8Array | number[], weld?: number | null, seam_height?: number | null, exact_heights?: boolean | null): Engine;
    constructor(is_z_up: boolean, radius?: number | null, height?: number | null);
}

export class Engine {
    private constructor();
    free(): void;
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
    has_obstacle(id: string): boolean;
    has_piece(id: string): boolean;
    is_z_up(): boolean;
    kind(): string;
    static load(bytes: Uint8Array | number[]): Engine;
    /**
     * What that address is in.
     */
    memory(): WebAssembly.Memory;
    /**
     * The address of the numbers, which holds until the next call.
     */
    numbers(): number;
    /**
     * Leaves in the numbers the time, then all positions, all headings and all velocities.
     */
    publish_agents(): void;
    /**
     * Goes on with a map whose cells with these numbers are as given. The edits so far and the agents carry over.
     */
    put_cells(numbers: Uint32Array | number[], is_blocked: boolean, area: number): void;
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
