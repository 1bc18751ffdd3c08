/* tslint:disable */
/* eslint-disable */

export class Engine {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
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
    readonly __wbg_engine_free: (a: number, b: number) => void;
    readonly engine_agent_ids: (a: number) => [number, number];
    readonly engine_agent_route: (a: number, b: number, c: number) => [number, number];
    readonly engine_agent_state: (a: number, b: number, c: number) => [number, number];
    readonly engine_agents: (a: number, b: number) => [number, number];
    readonly engine_ask: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly engine_find_path: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly engine_has_obstacle: (a: number, b: number, c: number) => number;
    readonly engine_is_z_up: (a: number) => number;
    readonly engine_kind: (a: number) => [number, number];
    readonly engine_load: (a: number, b: number) => [number, number, number];
    readonly engine_memory: (a: number) => any;
    readonly engine_numbers: (a: number) => number;
    readonly engine_publish_agents: (a: number) => void;
    readonly engine_request: (a: number, b: number, c: number) => [number, number];
    readonly engine_snapshot: (a: number) => number;
    readonly engine_step: (a: number, b: number) => [number, number, number, number];
    readonly engine_work: (a: number) => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_drop_slice: (a: number, b: number) => void;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_start: () => void;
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
