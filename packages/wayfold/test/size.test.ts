// What a page downloads for the `wayfold` entry.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { PACKAGE } from './support.js';

/** A guard against growth. `docs/benchmarks.md` has the aim, which is lower. */
const MOST_BYTES = 640_000;

test('the `wayfold` entry, wasm included, does not grow past its ceiling', async (context) => {
  const input = join(PACKAGE, 'dist/index.js');
  const bundle = await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, rolldownOptions: { input, preserveEntrySignatures: 'strict' } },
  });
  assert('output' in bundle);
  const files = bundle.output.map((file) => (file.type === 'chunk' ? file.code : file.source));
  const wasm = readFileSync(join(PACKAGE, 'wasm/engine.wasm'));
  assert(files.some((file) => wasm.equals(Buffer.from(file))));
  const sizes = files.map((file) => gzipSync(file, { level: 9 }).length);
  context.diagnostic(`gzipped bytes: ${sizes.join(' + ')}`);
  assert(sizes.reduce((sum, size) => sum + size) <= MOST_BYTES);
});
