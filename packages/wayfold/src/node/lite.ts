// The `wayfold/lite` entry in Node.

import { embed } from './host.js';

embed('lite', () => import('../../wasm/lite.base64.js'));

export * from '../lite.js';
