// The `wayfold/bake` entry, outside a browser.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bake, importFile, type Progress } from 'wayfold/bake';
import { complete, near, refusal } from './support.js';

const FLOOR = { positions: [0, 0, 0, 0, 0, 9, 9, 0, 9, 9, 0, 0], indices: [0, 1, 2, 0, 2, 3] };

test('a bake reports its stages, and honours its settings', async () => {
  const seen: Progress[] = [];
  const { world } = await bake(FLOOR, {
    radius: 0.6,
    index: true,
    onProgress: (it) => seen.push(it),
  });
  const report = world.report();
  assert.deepEqual([report.agent.radius, report.index?.kind], [0.6, 'hub_labels']);
  assert.deepEqual(
    seen.filter((it) => it.share === 1).map((it) => it.stage),
    ['bake', 'index'],
  );
  assert.equal((await bake(FLOOR, { grid: true })).world.kind, 'grid');
});

test('a glTF model reads the buffer that is given with it', async () => {
  const model = new File(
    [
      JSON.stringify({
        asset: { version: '2.0' },
        scenes: [{ nodes: [0] }],
        nodes: [{ mesh: 0 }],
        meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
        accessors: [
          {
            bufferView: 0,
            componentType: 5126,
            count: 3,
            type: 'VEC3',
            min: [0, 0, 0],
            max: [9, 0, 9],
          },
        ],
        bufferViews: [{ buffer: 0, byteLength: 36 }],
        buffers: [{ uri: 'data/my%20floor.bin', byteLength: 36 }],
      }),
    ],
    'floor.gltf',
  );
  const files = [{ name: 'my floor.bin', bytes: new Float32Array(FLOOR.positions.slice(0, 9)) }];
  const { world, format } = await importFile(model, { files, as: 'navmesh', scale: 2 });
  assert.deepEqual([format, world.report().bounds?.max], ['glTF', [18, 0, 18]]);
  await assert.rejects(importFile(model), refusal('invalid_map', /^floor.gltf: .*not given/));
});

test('a ROS map reads its image, and a DIMACS graph its coordinates', async () => {
  const yaml =
    'image: /home/robot/hall.pgm\nresolution: 0.5\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n';
  const image = new File(['P2 3 1 255 254 254 254\n'], 'hall.pgm');
  const hall = (await importFile(new File([yaml], 'hall.yaml'), { files: [image] })).world;
  assert.equal(hall.up, 'z');
  near(complete(hall.findPath({ from: [0.2, 0.2, 0], to: [1.2, 0.2, 0] })).length, 1);

  const files = [new File(['p aux sp co 2\nv 1 0 0\nv 2 3 4\n'], 'town.co')];
  const town = (await importFile(new File(['p sp 2 1\na 1 2 7\n'], 'town.gr'), { files })).world;
  assert.equal(complete(town.findPath({ from: '1', to: '2' })).points.length, 2);
});

test('bad options and files are refused, and the next bake works', async () => {
  await assert.rejects(bake(FLOOR, { raduis: 1 } as object), refusal('invalid_argument', /raduis/));
  await assert.rejects(bake(FLOOR, { slope: 120 }), refusal('invalid_map', /^`slope` is 120/));
  await assert.rejects(bake(FLOOR, { signal: AbortSignal.abort() }), { name: 'AbortError' });
  await assert.rejects(
    bake(FLOOR, { index: { memory_budget: -1 } }),
    refusal('invalid_argument', /memory_budget/),
  );
  const broken = new File(['v 0 0 0\nf 1 2 999\n'], 'level.obj');
  await assert.rejects(importFile(broken), refusal('invalid_map', /^level.obj:2: /));
  assert.equal((await bake(FLOOR)).world.kind, 'navmesh');
});

test('a message calls an option by its key or its label, and leaves other text alone', async () => {
  const file = new File(['v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n'], '--up.obj');
  await assert.rejects(importFile(file), refusal('invalid_map', /^--up.obj: .* try `up: "z"`,/));
  await assert.rejects(
    importFile(file, { labels: { up: 'Up' } }),
    refusal('invalid_map', /^--up.obj: .* try “Up z”,/),
  );
});

test('the baker is fetched from where the caller says', async () => {
  const level = { positions: [0, 0, 0, 0, 0, 9, 9, 0, 0] };
  const { world } = await bake(level, { wasm: import.meta.resolve('wayfold/bake.wasm') });
  assert.equal(world.kind, 'navmesh');
  const missing = bake(level, { wasm: new URL('absent.wasm', import.meta.url) });
  await assert.rejects(missing, refusal('load_failed', /absent\.wasm/));
});
