// What a page downloads: each is built by Vite alone, and Chromium fetches what it needs to run.

import assert from 'node:assert/strict';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { after, before, test, type TestContext } from 'node:test';
import { gzipSync } from 'node:zlib';
import type { Browser } from 'playwright-core';
import { Mesh, TorusKnotGeometry } from 'three';
import { build, preview, type Plugin } from 'vite';
import { fromTriangles } from 'wayfold';
import { bake } from 'wayfold/bake';
import { trianglesOf } from 'wayfold/three';
import { launch } from './chromium.js';
import { PACKAGE, ROOT } from './support.js';

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'wayfold-size-')));
const FLOOR = [0, 0, 0, 0, 0, 9, 9, 0, 9, 0, 0, 0, 9, 0, 9, 9, 0, 0];
let browser: Browser;

before(async () => {
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'dir');
  for (const name of ['example', 'test/pages'])
    cpSync(join(PACKAGE, name), join(folder, name), { recursive: true });
  mkdirSync(join(folder, 'public'));
  writeFileSync(
    join(folder, 'public/level.wayfold'),
    (await fromTriangles({ positions: FLOOR })).save(),
  );
  browser = await launch();
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Runs a page, and gives its result and the gzipped bytes of the code that it fetched, but for three.js. */
async function visit(context: TestContext, name: string) {
  const html = readFileSync(join(PACKAGE, 'example/index.html'), 'utf8');
  writeFileSync(join(folder, 'index.html'), html.replace('./walk.ts', `./test/pages/${name}.ts`));
  const vite = { root: folder, configFile: false, logLevel: 'error' } as const;
  const groups = [{ name: 'three.js', test: /node_modules[\\/]three[\\/]/ }];
  await build({ ...vite, build: { rolldownOptions: { output: { codeSplitting: { groups } } } } });

  // The server sees a Worker's requests too. A file that is asked for twice counts twice.
  const fetched: string[] = [];
  const log: Plugin = {
    name: 'log',
    configurePreviewServer({ middlewares }) {
      middlewares.use(({ url = '' }, _, next) => {
        if (/\.(js|wasm)$/.test(url) && !basename(url).startsWith('three.js')) fetched.push(url);
        next();
      });
    },
  };
  const server = await preview({
    ...vite,
    plugins: [log],
    preview: { host: '127.0.0.1', port: 0 },
  });
  context.after(() => server.close());
  const page = await browser.newPage({ viewport: { width: 320, height: 200 } });
  context.after(() => page.close());
  page.on('pageerror', (error) => context.diagnostic(error.message));
  await page.goto(server.resolvedUrls?.local[0] ?? '', { timeout: 120_000 });
  const result = await page
    .locator('body[data-result]')
    .getAttribute('data-result', { timeout: 120_000 });

  const sizes = fetched.map(
    (url) => gzipSync(readFileSync(join(folder, 'dist', url)), { level: 9 }).length,
  );
  const bytes = sizes.reduce((sum, size) => sum + size);
  context.diagnostic(
    `${bytes} bytes gzipped: ${fetched.map((url, at) => `${basename(url)} ${sizes[at]}`).join(', ')}`,
  );
  const modules = fetched
    .filter((url) => url.endsWith('.wasm'))
    .map((url) => basename(url).split('-')[0]);
  return { result: JSON.parse(result ?? '') as unknown, bytes, modules };
}

test('a page that loads a navmesh, routes and probes is at most 150 kB', async (context) => {
  const { result, bytes, modules } = await visit(context, 'lite');
  assert.deepEqual([result, modules], [['complete', true], ['lite']]);
  assert(bytes <= 150_000);
});

test('with obstacles, links and a crowd it is at most 465 kB', async (context) => {
  const { result, bytes, modules } = await visit(context, 'navmesh');
  assert.deepEqual([result, modules], [['link_entered', 'link_left', 'arrived'], ['navmesh']]);
  assert(bytes <= 465_000);
});

test("the README's example is at most 780 kB", async (context) => {
  const { bytes, modules } = await visit(context, 'watch');
  assert.deepEqual(modules, ['level']);
  assert(bytes <= 780_000);
});

test('the `wayfold` entry does not grow past its ceiling', async (context) => {
  const { bytes, modules } = await visit(context, 'route');
  assert.deepEqual(modules, ['engine']);
  assert(bytes <= 1_030_000);
});

test("the small module bakes and indexes a level into the large one's bytes", async (context) => {
  const knot = trianglesOf(new Mesh(new TorusKnotGeometry(2, 0.9).rotateX(1.5).translate(4, 1, 4)));
  const corners = Array.from(knot.indices, (at) =>
    [0, 1, 2].map((axis) => knot.positions[3 * at + axis] ?? NaN),
  );
  const level = { positions: [...FLOOR, ...corners.flat()] };
  writeFileSync(join(folder, 'public/level.json'), JSON.stringify(level));
  const { result, modules } = await visit(context, 'level');
  const { world } = await bake(level, { radius: 0.4 });
  assert(world.report().index);
  assert.deepEqual([modules, result], [['level'], [...world.save()]]);
});
