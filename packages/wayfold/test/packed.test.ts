// The package as users get it: packed, installed in an empty folder, and run by Node and by Vite.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import {
  cpSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { after, before, test } from 'node:test';
import type { Browser } from 'playwright-core';
import { build, createServer, preview } from 'vite';
import { launch } from './chromium.js';
import { blocksOf, examples } from './examples.js';
import { PACKAGE, ROOT } from './support.js';

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'wayfold-')));
const PAGES = ['route', 'bake', 'pieces', 'watch'];
const vite = { root: folder, configFile: false, logLevel: 'error' } as const;
let browser: Browser;

function run(program: string, ...words: string[]): string {
  // npm tells its scripts about the workspace, which a user's folder is no part of.
  const outside = Object.entries(process.env).filter(
    ([name]) => !/^npm_config_(local_prefix|workspace)/.test(name),
  );
  return execFileSync(program, words, {
    cwd: folder,
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
    env: Object.fromEntries(outside),
  });
}

before(async () => {
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
  const archive = run('npm', 'pack', '--silent', PACKAGE).trim();
  run('npm', 'install', '--silent', '--offline', '--no-audit', `./${archive}`);
  for (const name of ['three', '@types']) {
    symlinkSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name), 'dir');
  }
  for (const name of ['example', 'test/pages'])
    cpSync(join(PACKAGE, name), join(folder, name), { recursive: true });
  const html = readFileSync(join(PACKAGE, 'example/index.html'), 'utf8');
  for (const page of PAGES) {
    writeFileSync(
      join(folder, `${page}.html`),
      html.replace('./walk.ts', `./test/pages/${page}.ts`),
    );
  }
  browser = await launch();
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

test('Node runs it', () => {
  const script = `
    import { load } from 'wayfold';
    import { importFile } from 'wayfold/bake';
    const { world } = await importFile(new File(['[[0, 0, 0]]'], 'rows.json'));
    console.log((await load(world.save())).findPath({ from: [0.5, 0, 0.5], to: [2.5, 0, 0.5] }).length);`;
  assert.equal(run(process.execPath, '--input-type=module', '--eval', script), '2\n');
});

const SERVER = `
  import { writeFileSync } from 'node:fs';
  import { resolve } from 'node:path';
  import { pathToFileURL } from 'node:url';
  import { load } from 'wayfold';
  import { importFile } from 'wayfold/bake';
  writeFileSync('rows #1.json', '[[0, 0, 0]]');
  writeFileSync('map #1.wayfold', (await importFile('rows #1.json')).world.save());
  for (const place of ['map #1.wayfold', resolve('map #1.wayfold'), pathToFileURL('map #1.wayfold')]) {
    console.log((await load(place)).findPath({ from: [0.5, 0, 0.5], to: [2.5, 0, 0.5] }).length);
  }
  await load('gone.wayfold').catch(({ code, message }) => console.log(code, message));`;
const SERVED = /^2\n2\n2\nload_failed cannot load gone.wayfold: ENOENT/;

test('Node reads paths, also without what 21 and 22.0 to 22.2 lack', () => {
  const older = '--import=data:text/javascript,delete process.getBuiltinModule';
  assert.match(run(process.execPath, older, '--input-type=module', '--eval', SERVER), SERVED);
});

test("a server's bundle needs no file of the package, as Next.js would have it", async (context) => {
  const outDir = mkdtempSync(join(tmpdir(), 'wayfold-server-'));
  context.after(() => rmSync(outDir, { recursive: true }));
  writeFileSync(join(folder, 'server.js'), SERVER);
  await build({ ...vite, ssr: { noExternal: true }, build: { ssr: 'server.js', outDir } });
  writeFileSync(join(outDir, 'package.json'), '{"type": "module"}');
  assert.match(run(process.execPath, join(outDir, 'server.js')), SERVED);
});

test('its declarations, and the examples in them, pass a strict check', () => {
  writeFileSync(join(folder, 'examples.ts'), examples());
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const options = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022'];
  assert.equal(
    run(
      process.execPath,
      tsc,
      ...options,
      'examples.ts',
      'test/pages/route.ts',
      'test/pages/bake.ts',
      'test/pages/lite.ts',
      'test/pages/navmesh.ts',
    ),
    '',
  );
});

test("the manual's example runs", () => {
  const [example = ''] = blocksOf(join(ROOT, 'docs/threejs.md'));
  assert.match(
    run(process.execPath, '--input-type=module', '--eval', example),
    /\[ 0.5, 0, 2.5 \]\s*\]/,
  );
});

test('the example has at most 15 lines, and the README shows it as it is', () => {
  const example = readFileSync(join(PACKAGE, 'example/walk.ts'), 'utf8');
  assert(example.trimEnd().split('\n').length <= 15);
  assert(readFileSync(join(ROOT, 'README.md'), 'utf8').includes(example));
});

/** Opens a page, and waits for its result. */
async function visit(site: string | undefined, name: string) {
  const page = await browser.newPage({ viewport: { width: 320, height: 200 } });
  const [errors, modules]: [string[], string[]] = [[], []];
  let workers = 0;
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('worker', () => workers++);
  page.on(
    'request',
    (request) => request.url().endsWith('.wasm') && modules.push(basename(request.url())),
  );
  try {
    await page.goto(new URL(`${name}.html`, site).href, { timeout: 120_000 });
    const body = page.locator('body[data-result]');
    const result = await body.getAttribute('data-result', { timeout: 120_000 });
    return { result: JSON.parse(result ?? '') as unknown, workers, modules };
  } finally {
    await page.close();
    assert.deepEqual(errors, []);
  }
}

async function checkPages(site: string | undefined): Promise<void> {
  const route = await visit(site, 'route');
  assert.equal((route.result as { length: number }).length, 2);
  assert.match(route.modules.join(), /^engine[^,]*$/);

  const baking = await visit(site, 'bake');
  const { shares, ...rest } = baking.result as { shares: number[] };
  assert(baking.workers > 0 && shares.length > 2 && shares.at(-1) === 1, JSON.stringify(baking));
  assert.deepEqual(
    shares,
    shares.toSorted((a, b) => a - b),
  );
  assert.deepEqual(rest, { failures: ['AbortError', 'invalid_map'], status: 'complete' });

  const pieces = await visit(site, 'pieces');
  assert.match(pieces.modules.join(), /^level[^,]*$/);
  assert.deepEqual(pieces.result, {
    crossings: ['none', 'none', 0, 6, 'none'],
    isWaitedFor: true,
    isIndexed: true,
    isAsIfHere: true,
    failures: ['invalid_edit', 'disposed'],
  });

  const seen = (await visit(site, 'watch')).result as Record<
    'gap' | 'swing' | 'cartTravel',
    number
  >;
  assert(seen.gap > 0.3 && seen.swing > 1.8 && seen.cartTravel > 0.9, JSON.stringify(seen));
}

const anyPort = { host: '127.0.0.1', port: 0 };

test("Vite's development server runs it, with no plug-in", async (context) => {
  const server = await createServer({ ...vite, server: anyPort });
  context.after(() => server.close());
  await checkPages((await server.listen()).resolvedUrls?.local[0]);
});

test("Vite's build runs it, with no plug-in", async (context) => {
  const input = PAGES.map((page) => join(folder, `${page}.html`));
  await build({ ...vite, build: { rolldownOptions: { input } } });
  const server = await preview({ ...vite, preview: anyPort });
  context.after(() => server.close());
  await checkPages(server.resolvedUrls?.local[0]);
});
