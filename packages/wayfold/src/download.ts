// Fetching a file that is part of the package, or that the caller names.

import { WayfoldError } from './error.js';

export async function download(address: URL | string): Promise<Uint8Array> {
  try {
    // An import of `node:fs` would have bundlers look for it.
    if (String(address).startsWith('file:') && typeof process !== 'undefined') {
      return await process.getBuiltinModule('fs').promises.readFile(new URL(address));
    }
    const response = await fetch(address);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw loadFailure(String(address), cause);
  }
}

export function loadFailure(name: string, cause: unknown): WayfoldError {
  const why = cause instanceof Error ? cause.message : String(cause);
  return new WayfoldError('load_failed', `cannot load ${name}: ${why}`, { cause });
}
