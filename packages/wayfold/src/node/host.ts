// What Node adds to every entry: files on disk, and wasm that a server's bundler cannot lose.
//
// Such a bundler turns `new URL(…, import.meta.url)` into an address for browsers, or moves the code
// away from the file. It does follow an import, so here the wasm is a JavaScript module.

import { readFile } from 'node:fs/promises';
import { host } from '../host.js';

host.readFile = (address) => readFile(/^file:/i.test(address) ? new URL(address) : address);

export function embed(name: string, base64: () => Promise<{ default: string }>): void {
  host.wasm[name] = async () => Buffer.from((await base64()).default, 'base64');
}
