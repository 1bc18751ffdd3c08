// One of the package's wasm modules. All the worlds that it makes share its memory.

import { WayfoldError, guard } from '../error.js';
import { download, host, loadFailure } from '../host.js';
import { bytesOf, type Bytes } from '../input.js';

export type WasmSource = URL | string | BufferSource | WebAssembly.Module;

/** What `wasm-bindgen` wrote for a module. */
type Instantiate = (given: {
  module_or_path: WebAssembly.Module;
}) => Promise<{ memory: WebAssembly.Memory }>;

const memories: WebAssembly.Memory[] = [];

export class Module<Engine> {
  /** Where it is, if a page has said so. */
  source: WasmSource | undefined;
  #starting: Promise<WebAssembly.Module> | undefined;

  constructor(
    private readonly name: string,
    /** It is a function, since a server has no use for the address and may fail to make it. */
    private readonly locate: () => URL,
    private readonly instantiate: Instantiate,
    private readonly engine: { load(bytes: Uint8Array): Engine },
  ) {}

  /** Only the first call that succeeds has an effect. */
  start(wasm?: WasmSource): Promise<WebAssembly.Module> {
    this.#starting ??= this.#start(wasm).catch((cause: unknown) => {
      this.#starting = undefined;
      throw cause instanceof WayfoldError ? cause : loadFailure('the engine', cause);
    });
    return this.#starting;
  }

  /** The file and the module are fetched at the same time. */
  async load(file: Bytes | URL | string): Promise<Engine> {
    const [bytes] = await Promise.all([contentOf(file), this.start()]);
    return guard(() => this.engine.load(bytes));
  }

  async #start(given?: WasmSource): Promise<WebAssembly.Module> {
    const source = given ?? this.source ?? (await host.wasm[this.name]?.()) ?? this.locate();
    const wasm = isAddress(source) ? await download(source) : source;
    const compiled = wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(wasm);
    memories.push((await this.instantiate({ module_or_path: compiled })).memory);
    return compiled;
  }
}

export function contentOf(file: Bytes | URL | string): Promise<Uint8Array> {
  return isAddress(file) ? download(file) : bytesOf(file);
}

function isAddress(source: unknown): source is URL | string {
  return typeof source === 'string' || source instanceof URL;
}

/** The bytes of wasm memory that all worlds take together. It is reused, but never shrinks. */
export function memoryBytes(): number {
  return memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0);
}
