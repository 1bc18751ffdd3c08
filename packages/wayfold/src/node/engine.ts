// The engine's wasm in Node.

import { embed } from './host.js';

embed('engine', () => import('../../wasm/engine.base64.js'));
