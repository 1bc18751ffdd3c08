// wasm gives the same bits as native code.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { WayfoldError, load, type Answer, type Query, type World } from 'wayfold';
import { importFile, withIndex, type ImportOptions } from 'wayfold/bake';
import { ROOT, linesOf, mapOf } from './support.js';

function send(world: World, line: string): Answer | object {
  const request = JSON.parse(line) as object;
  try {
    return 'from' in request && !('ask' in request)
      ? world.findPath(request as Query)
      : world.request(line);
  } catch (error) {
    assert(error instanceof WayfoldError);
    return { status: 'invalid', reason: { code: error.code, message: error.message } };
  }
}

const JUMPS = { drop: 2, jump: 1.5 };
const MAPS: [string, string, ImportOptions?][] = [
  ['navmesh', 'navmesh.obj'],
  ['grid', 'grid.json'],
  ['graph', 'graph.json'],
  ['yard', 'yard.obj', { scene: JUMPS }],
  ['pieces', 'yard.obj', { scene: { ...JUMPS, editable: true } }],
];

test('the set has every reason that a shape gives, and both kinds of generated link', () => {
  const answers = linesOf('yard', 'answers.jsonl').join();
  for (const word of ['too_narrow', 'too_low', 'too_steep', 'drop', 'jump'])
    assert(answers.includes(`":"${word}"`), word);
});

for (const [kind, file, options] of MAPS) {
  for (const name of [kind, `${kind}-indexed`, `${kind}-crowd`]) {
    test(`${name}: every answer is the native one`, async () => {
      const world = await load(mapOf(name));
      // Equal doubles, and no others, are deeply equal.
      const native = linesOf(name, 'answers.jsonl').map((line) => JSON.parse(line) as Answer);
      const requests = linesOf(name, 'requests.jsonl');
      requests.forEach((line, at) => assert.deepEqual(send(world, line), native[at], line));
      assert(native.filter((answer) => answer.status !== 'invalid').length > 0.9 * requests.length);
    });
  }

  test(`${kind}: reading, baking and indexing give the native bytes`, async () => {
    const bytes = readFileSync(join(ROOT, 'conformance/maps', file));
    const { world } = await importFile({ name: file, bytes }, options);
    assert.deepEqual(world.save(), mapOf(kind));
    assert.deepEqual((await withIndex(world)).save(), mapOf(`${kind}-indexed`));
  });

  test(`${kind}: a crowd's arrays and events are the native ones`, async () => {
    const [name, world] = [`${kind}-crowd`, await load(mapOf(kind))];
    const answers = linesOf(name, 'answers.jsonl');
    linesOf(name, 'requests.jsonl').forEach((line, at) => {
      const { step, ...keys } = JSON.parse(line) as { step?: number };
      const isOfSome = 'changed' in keys || 'agents' in keys;
      const native = JSON.parse(answers[at] ?? '') as Answer;
      if (step === undefined || isOfSome || !('agents' in native)) return void send(world, line);
      const { agents, t } = native;
      const events = agents.flatMap(({ id, events = [] }) =>
        events.map((it) => ({ agent: id, ...it })),
      );
      assert.deepEqual(world.crowd.step(step), events);
      assert.deepEqual([world.crowd.time, world.crowd.ids], [t, agents.map((it) => it.id)]);
      assert.deepEqual(
        [...world.crowd.positions],
        agents.flatMap((it) => it.position),
      );
      assert.deepEqual(
        [...world.crowd.headings],
        agents.flatMap((it) => it.heading),
      );
      assert.deepEqual(
        [...world.crowd.velocities],
        agents.flatMap((it) => it.velocity),
      );
    });
    assert(world.crowd.time > 15);
  });
}
