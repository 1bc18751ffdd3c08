// Builds a static site that works from any folder.

import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  plugins: [vue()],
  // The first picture needs all of three.js's renderer, so dividing it would gain nothing.
  build: { chunkSizeWarningLimit: 1000 },
  server: { host: '127.0.0.1' },
  preview: { host: '127.0.0.1' },
});
