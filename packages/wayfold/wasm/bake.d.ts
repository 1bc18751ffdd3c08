/* tslint:disable */
/* eslint-disable */

/**
 * Files on their way in. The first is the map, and may name the others.
 */
export class Files {
    free(): void;
    add(name: string, bytes: Uint8Array | number[]): void;
    constructor();
    read(settings: Float64Array | number[], labels: Float64Array | number[], progress: { report(share: number): void }): Made;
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
