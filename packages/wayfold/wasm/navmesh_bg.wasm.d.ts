/* tslint:disable */
/* eslint-disable */
export const memory: WebAssembly.Memory;
export const __wbg_engine_free: (a: number, b: number) => void;
export const engine_agent_ids: (a: number) => [number, number];
export const engine_agent_route: (a: number, b: number, c: number) => [number, number];
export const engine_agent_state: (a: number, b: number, c: number) => [number, number];
export const engine_agents: (a: number, b: number) => [number, number];
export const engine_ask: (a: number, b: number, c: number, d: number, e: number) => [number, number];
export const engine_find_path: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
export const engine_has_obstacle: (a: number, b: number, c: number) => number;
export const engine_is_z_up: (a: number) => number;
export const engine_kind: (a: number) => [number, number];
export const engine_load: (a: number, b: number) => [number, number, number];
export const engine_memory: (a: number) => any;
export const engine_numbers: (a: number) => number;
export const engine_publish_agents: (a: number) => void;
export const engine_request: (a: number, b: number, c: number) => [number, number];
export const engine_snapshot: (a: number) => number;
export const engine_step: (a: number, b: number) => [number, number, number, number];
export const engine_work: (a: number) => number;
export const __wbindgen_externrefs: WebAssembly.Table;
export const __externref_drop_slice: (a: number, b: number) => void;
export const __wbindgen_free: (a: number, b: number, c: number) => void;
export const __wbindgen_malloc: (a: number, b: number) => number;
export const __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
export const __externref_table_dealloc: (a: number) => void;
export const __wbindgen_start: () => void;
