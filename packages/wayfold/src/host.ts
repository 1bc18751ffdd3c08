// Where files come from. In a browser they are fetched; the entries in `node/` add Node's ways.

import { WayfoldError } from './error.js';

interface Host {
  /** Reads a path or a `file:` URL. */
  readFile?: (address: string) => Promise<Uint8Array>;
  /** The bytes of the wasm modules that are not to be fetched from beside the package, by name. */
  wasm: Partial<Record<string, () => Promise<Uint8Array<ArrayBuffer>>>>;
}

export const host: Host = { wasm: {} };

/** Whether it names a file on disk. A scheme of one letter is a drive on Windows. */
function isLocal(address: string): boolean {
  return /^file:/i.test(address) || !/^[a-z][a-z\d+.-]+:/i.test(address);
}

export async function download(address: URL | string): Promise<Uint8Array> {
  try {
    if (host.readFile && isLocal(String(address))) return await host.readFile(String(address));
    const response = await fetch(address);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw loadFailure(String(address), cause);
  }
}

/** The name of the file at an address, by which another file would refer to it. */
export function nameIn(address: string): string {
  const isPath = host.readFile && isLocal(address) && !/^file:/i.test(address);
  if (isPath) return address.replace(/.*[/\\]/s, '');
  const name = address.replace(/[?#].*/s, '').replace(/.*\//s, '');
  try {
    return decodeURIComponent(name);
  } catch {
    // A percent sign that starts no escape stands for itself.
    return name;
  }
}

export function loadFailure(name: string, cause: unknown): WayfoldError {
  const why = cause instanceof Error ? cause.message : String(cause);
  return new WayfoldError('load_failed', `cannot load ${name}: ${why}`, { cause });
}
