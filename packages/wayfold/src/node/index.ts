// The `wayfold` entry in Node.

import './engine.js';

export * from '../index.js';
