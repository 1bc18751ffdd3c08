// The `wayfold/bake` entry in Node.

import './baker.js';

export * from '../bake/index.js';
