// An object in wasm memory, after a call on it has crashed.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Handle } from '../src/handle.js';

test('a crash is remembered, and the object is not freed', () => {
  const handle = new Handle({ free: () => assert.fail('it is still borrowed') });
  const trap = () => {
    throw new WebAssembly.RuntimeError('unreachable');
  };
  assert.throws(() => handle.use(trap), { code: 'crashed' });
  assert.throws(() => handle.use(() => 1), { code: 'crashed' });
  handle.dispose();
  assert.throws(() => handle.use(() => 1), { code: 'disposed' });
});
