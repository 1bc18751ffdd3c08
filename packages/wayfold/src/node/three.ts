// The `wayfold/three` entry in Node.

import './baker.js';

export * from '../three/index.js';
