/* tslint:disable */
/* eslint-disable */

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
     * Leaves the answer to the question called `name`.
     */
    ask(name: string, question: Float64Array | number[]): void;
    /**
     * A query with no options. If its route has only the keys that all routes have, it leaves just
     * their numbers, and gives `true`. Otherwise it leaves the answer.
     */
    find_path(from_x: number, from_y: number, from_z: number, to_x: number, to_y: number, to_z: number): boolean;
    has_obstacle(id: string): boolean;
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
     * Leaves the answer.
     */
    request(request: Float64Array | number[]): void;
    snapshot(): Engine;
    step(seconds: number): string[];
    work(): number;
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
