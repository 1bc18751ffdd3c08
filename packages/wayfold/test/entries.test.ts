// The small entries give the native answer, or refuse and name the entry that has it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BoxGeometry, Mesh, Vector3 } from 'three';
import {
  WayfoldError,
  fromTriangles,
  load,
  type Answer,
  type LiteWorld,
  type LiveWorld,
  type Query,
} from 'wayfold';
import { importFile } from 'wayfold/bake';
import { load as loadLite } from 'wayfold/lite';
import { load as loadNavMesh } from 'wayfold/navmesh';
import { Navigation } from 'wayfold/three';
import { complete, linesOf, mapOf, near, refusal } from './support.js';

const FLOOR = { positions: [0, 0, 0, 0, 0, 9, 9, 0, 9, 9, 0, 0], indices: [0, 1, 2, 0, 2, 3] };
const ACROSS: Query = { from: [1, 0, 1], to: [8, 0, 1] };
const OK = { status: 'ok' };
const leftOut = (cause: string, entry = 'wayfold/navmesh') =>
  refusal('left_out', new RegExp(`${cause}.*; import from '${entry}'$`));

/** The keys that `wayfold/navmesh` refuses. */
const LARGER = ['order', 'other_goals', 'measure', 'ascent_cost', 'remove_piece'];

/** The method for each question, and the keys that it takes before the rest. */
const METHODS: Record<string, string[]> = {
  path: ['findPath'],
  nearest_point: ['nearestPoint', 'point'],
  ground_height: ['groundHeight', 'point'],
  raycast: ['raycast', 'from', 'to'],
  slide: ['slide', 'from', 'to'],
  nearest_wall: ['nearestWall', 'point'],
  reachable: ['reachable', 'from', 'to'],
  random_point: ['randomPoint', 'seed'],
  check_path: ['checkPath', 'route'],
};

type Request = Record<string, unknown> & { ask?: string };

/** There is no answer if the world has no method for the question. */
function ask(world: LiteWorld, { ask = 'path', ...rest }: Request): object | undefined {
  const [name = '', ...keys] = METHODS[ask] ?? [];
  const options = Object.fromEntries(Object.entries(rest).filter(([key]) => !keys.includes(key)));
  const method = Reflect.get(world, name) as ((...given: unknown[]) => object) | undefined;
  return method?.call(world, ...keys.map((key) => rest[key]), options);
}

function perform(world: LiveWorld, request: Request): object | undefined {
  if ('ask' in request || 'from' in request) return ask(world, request);
  world.edit((request.edits ?? [request]) as object[]);
  return OK;
}

function answerOf(call: () => object | undefined): object | undefined {
  try {
    return call();
  } catch (error) {
    assert(error instanceof WayfoldError, String(error));
    if (error.code === 'left_out') return undefined;
    return { status: 'invalid', reason: { code: error.code, message: error.message } };
  }
}

for (const name of ['navmesh', 'navmesh-indexed', 'yard']) {
  const requests = linesOf(name, 'requests.jsonl').map((line) => JSON.parse(line) as Request);

  test(`${name}: every answer of \`wayfold/navmesh\` is the native one`, async () => {
    const world = await loadNavMesh(mapOf(name));
    linesOf(name, 'answers.jsonl').forEach((line, at) => {
      const native = JSON.parse(line) as Answer;
      const answer = answerOf(() => perform(world, requests[at] ?? {})) as Answer;
      const { ask = 'path', ...keys } = requests[at] ?? {};
      if (!(ask in METHODS) || LARGER.some((key) => key in keys)) return;
      // A bad edit's message names its place in the group.
      if (native.status === 'invalid') assert.equal(answer.status, 'invalid');
      else assert.deepEqual(answer, native, JSON.stringify(requests[at]));
    });
  });

  // It cannot open a map with links.
  if (name === 'yard') continue;

  // That the whole engine's answers are the native ones is the conformance test.
  test(`${name}: \`wayfold/lite\` answers as the whole engine does, or refuses`, async () => {
    const [lite, whole] = [await loadLite(mapOf(name)), await load(mapOf(name))];
    const questions = requests.filter((it) => 'ask' in it || 'from' in it);
    const answered = questions.filter((question) => {
      const answer = answerOf(() => ask(lite, question));
      if (answer)
        assert.deepEqual(
          answer,
          answerOf(() => ask(whole, question)),
          JSON.stringify(question),
        );
      return answer;
    });
    assert(answered.length > questions.length / 2, `${answered.length} of ${questions.length}`);
  });
}

test("`wayfold/navmesh` steps a crowd to the whole engine's bits", async () => {
  const worlds = [await loadNavMesh(mapOf('navmesh')), await load(mapOf('navmesh'))];
  const [small, whole] = worlds.map(({ crowd }) => {
    for (let at = 1; at < 9; at++)
      crowd.putAgent({
        id: `${at}`,
        position: [0.6 * at + 1, 0, 12.7],
        goal: [9, 0, 5.7],
        smooth: true,
        radius: 0.2 + 0.05 * at,
      });
    const events = Array.from({ length: 300 }, () => crowd.step(0.1)).flat();
    assert(events.length > 0);
    return [events, crowd.agents({ routes: true })];
  });
  assert.deepEqual(small, whole);
});

test('a file that stores a link or an obstacle is refused by one entry, and honoured by the next', async () => {
  const edits = [
    { put_link: { id: 'jump', from: ACROSS.from, to: ACROSS.to, cost: 1 } },
    { put_obstacle: { id: 'post', cylinder: { center: [4, 1, 1], radius: 2, height: 2 } } },
  ] satisfies Parameters<LiveWorld['edit']>[0];
  for (const edit of edits) {
    const world = await fromTriangles(FLOOR);
    world.edit([edit]);
    await assert.rejects(loadLite(world.save()), leftOut('^the map has obstacles or links'));
    const route = complete((await loadNavMesh(world.save())).findPath(ACROSS));
    assert.deepEqual(route, world.findPath(ACROSS));
    assert.notEqual(route.cost, 7);
  }
});

test('a stored area cost is refused, unless no ground has that area', async () => {
  const saved = async (area: number) => {
    const json = JSON.stringify({
      wayfold_unity: 1,
      agent: { radius: 0, height: 2 },
      area_defaults: [{ area: 3, name: 'Mud', cost: 5 }],
      vertices: [
        [0, 0, 0],
        [0, 0, 20],
        [20, 0, 0],
      ],
      indices: [[0, 1, 2]],
      areas: [area],
    });
    return (await importFile(new File([json], 'level.navmesh.json'))).world.save();
  };
  await assert.rejects(loadLite(await saved(3)), leftOut('^an area is excluded or has a cost'));
  near(complete((await loadNavMesh(await saved(3))).findPath(ACROSS)).cost, 35);
  near(complete((await loadLite(await saved(0))).findPath(ACROSS)).cost, 7);
});

test('grids, graphs and the options that an entry lacks are refused', async () => {
  for (const open of [loadLite, loadNavMesh]) {
    for (const kind of ['grid', 'graph'])
      await assert.rejects(open(mapOf(kind)), leftOut(`holds a ${kind}`, 'wayfold'));
  }
  const world = await loadLite((await fromTriangles(FLOOR)).save());
  const options: Partial<Query>[] = [
    { area_costs: { 0: 2 } },
    { excluded_areas: [0] },
    { smooth: true },
    { radius: 0.5 },
    { height: 2.5 },
    { climb: 0.1 },
    { slope: 6 },
  ];
  for (const option of options)
    assert.throws(() => world.findPath({ ...ACROSS, ...option }), leftOut(''));
  const larger: Partial<Query>[] = [
    { order: 'best' },
    { other_goals: [[2, 0, 2]] },
    { digest: '0123456789abcdef' },
    { measure: 'surface' },
    { ascent_cost: 1 },
  ];
  for (const small of [world, await loadNavMesh(mapOf('navmesh'))]) {
    for (const option of larger)
      assert.throws(() => small.findPath({ ...ACROSS, ...option }), leftOut('', 'wayfold'));
  }
  near(
    complete(world.findPath({ ...ACROSS, via: [[1, 0, 2]], area_costs: { 5: 2 } })).cost,
    1 + Math.hypot(7, 1),
  );
});

test('pieces are refused, in a file, as an edit and as an object', async () => {
  for (const open of [loadLite, loadNavMesh])
    await assert.rejects(open(mapOf('pieces')), leftOut('takes pieces', 'wayfold'));
  const world = await loadNavMesh(mapOf('navmesh'));
  assert.throws(
    () => world.edit([{ put_piece: { id: 'a', ...FLOOR } }]),
    leftOut('piece', 'wayfold'),
  );
  await assert.rejects(
    new Navigation(world).addPiece(new Mesh(new BoxGeometry())),
    leftOut('pieces', 'wayfold'),
  );
});

test('a value that holds itself, or a lone surrogate, is refused and not misread', async () => {
  const world = await loadNavMesh((await fromTriangles(FLOOR)).save());
  const snap: Record<string, unknown> = {};
  snap.aside = snap;
  assert.throws(() => world.findPath({ ...ACROSS, snap }), refusal('invalid_query', /too deeply/));
  assert.throws(() => world.removeLink('\ud800'), refusal('invalid_json', /lone surrogate/));
});

test('a request as text keeps its repeated keys, its escapes and every digit of a seed', async () => {
  const world = await fromTriangles(FLOOR);
  const draw = (seed: string) => world.request(`\uFEFF{"ask": "random_point", "seed": ${seed}}`);
  assert.notDeepEqual(draw('18446744073709551615'), draw('18446744073709551614'));
  assert.deepEqual(draw('9007199254740991'), world.randomPoint(Number.MAX_SAFE_INTEGER));
  assert.throws(() => draw('1, "seed": 2'), refusal('invalid_query', /"seed" twice/));
  for (const bad of ['1e999', '01', '['.repeat(999) + ']'.repeat(999)]) {
    assert.throws(() => draw(bad), refusal('invalid_json', /not valid JSON/));
  }
  const id = 'a "[b]", \\ 1';
  world.request(JSON.stringify({ put_link: { id, ...ACROSS } }));
  assert.equal(world.contents().links[0]?.id, id);
});

test('a `Navigation` takes a world of `wayfold/navmesh`', async () => {
  const navigation = new Navigation(await loadNavMesh((await fromTriangles(FLOOR)).save()));
  const character = new Mesh(new BoxGeometry());
  character.position.set(1, 0, 1);
  navigation.addAgent(character).goTo(new Vector3(8, 0, 1));
  for (let frame = 0; frame < 100; frame++) navigation.update(0.1);
  near(character.position, [8, 0, 1]);
});
