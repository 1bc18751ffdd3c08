// Opening and saving files.

import assert from 'node:assert/strict';
import { fromRows, load, type FoundRoute } from 'wayfold';
import { COLORS } from '../src/palette.js';
import { viewerTest } from './viewer.js';

/** Two squares, the second a little higher and shorter, so that they share no vertex. */
const CRACKED = `v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nf 1 2 3 4
v 4 0.2 1\nv 4 0.2 3\nv 8 0.2 3\nv 8 0.2 1\nf 5 6 7 8\n`;

viewerTest(
  'a broken file gets its error, and the map that was open stays in use',
  'Yard',
  async (viewer) => {
    const length = await viewer.length();
    await viewer.drop({ 'level.obj': 'v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 999\n' });
    assert.match(await viewer.page.getByRole('alert').innerText(), /^level\.obj:4: .*999/);
    await viewer.drop({ 'empty.wayfold': '' });
    await viewer.page.getByRole('alert').filter({ hasText: 'empty.wayfold' }).waitFor();
    await viewer.press('Dismiss');
    assert.equal(await viewer.length(), length);
    await viewer.type('Goal', '-7.75, 0, 8.25');
    assert.equal(await viewer.length(), 2);
  },
);

viewerTest(
  'a chosen navmesh shows its repaired seam, and is read again with other settings',
  'Yard',
  async (viewer) => {
    const [chooser] = await Promise.all([
      viewer.page.waitForEvent('filechooser'),
      viewer.press('Open files'),
    ]);
    await chooser.setFiles({
      name: 'cracked.obj',
      mimeType: 'text/plain',
      buffer: Buffer.from(CRACKED),
    });
    await viewer.shows('Map', /cracked\.obj.*Repaired seams\s*1/);
    assert.equal(await viewer.pixels(COLORS.seam), 0);
    await viewer.page.getByLabel('Show repaired seams').press('Space');
    assert((await viewer.pixels(COLORS.seam)) > 50);
    await viewer.page.getByLabel('Seam, m').fill('0.1');
    await viewer.press('Read again');
    await viewer.shows('Map', /Repaired seams\s*0\s*Near misses\s*1/);
  },
);

viewerTest(
  'a ROS map is dropped with its image, and answers in its own axes',
  'Yard',
  async (viewer) => {
    const row = (wall: number) => `254 254 254 ${wall} 254 254 254 254\n`;
    await viewer.drop({
      'floor.pgm': `P2\n8 4\n255\n${row(254)}${row(0).repeat(3)}`,
      'floor.yaml': `image: floor.pgm\nresolution: 1\norigin: [100, 200, 0]
negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n`,
    });
    await viewer.shows('Map', /floor\.yaml.*8 × 4/);
    await viewer.choose('Four');
    await viewer.type('Start', '100.5, 200.5');
    await viewer.clickWith('Goal', await viewer.spotOf('107.5, 200.5'));
    assert.equal(await viewer.length(), 7 + 2 * 3);
    await viewer.type('Paint at', '103.5, 203.5');
    await viewer.shows('Report', 'No route');
  },
);

viewerTest('names and ids stay text, on a graph that has no positions', 'Yard', async (viewer) => {
  const [name, id] = ['<b>roads<b>.json', '<i>dock</i> & "1"'];
  await viewer.drop({ [name]: JSON.stringify([{ begin: id, end: 'store' }]) });
  await viewer.shows('Map', name);
  await viewer.type('Start', id);
  await viewer.type('Goal', 'store');
  await viewer.shows('Report', /Complete.*Nodes\s*2/);
  await viewer.type('Close lane', `${id}, store`);
  await viewer.shows('World', id);
  await viewer.press('Remove Barrier 1');
  await viewer.type('Start', 'store');
  await viewer.type('Goal', id);
  assert.match(await viewer.page.getByRole('note').innerText(), /<i>dock<\/i>/);
  assert.equal(await viewer.page.locator('i', { hasText: 'dock' }).count(), 0);
});

viewerTest(
  'the saved map, with its paint, gives the saved route, and can be dropped again',
  'Yard',
  async (viewer) => {
    await viewer.type('Start', '-8.75, 0.75');
    await viewer.type('Goal', '8.75, 0.75');
    await viewer.type('Paint at', '0.25, 0.75');
    const [map, route] = [await viewer.save('Save map'), await viewer.save('Save route')];
    assert.deepEqual([map.name, route.name], ['Yard.wayfold', 'Yard-route.json']);
    const saved = JSON.parse(route.bytes.toString()) as FoundRoute;
    assert(saved.length > 17.5);
    const world = await load(map.bytes);
    assert.deepEqual(
      world.findPath({ from: [-8.75, 0, 0.75], to: [8.75, 0, 0.75], directions: true }),
      saved,
    );
    await viewer.drop({ [map.name]: map.bytes });
    await viewer.shows('Map', /Yard\.wayfold.*40 × 40/);
  },
);

viewerTest("a file's own obstacles and wide links are drawn and saved", 'Yard', async (viewer) => {
  const world = await fromRows([0, 0, 0, 1, 0, 0, 0].map((it) => Array<number>(12).fill(it)));
  world.putLink({ id: 'jump', from: [6, 0, 2.5], to: [6, 0, 4.5], width: 10 });
  world.putObstacle({ id: 'Crate 1', box: { center: [9, 0.5, 1], size: [2, 1, 1] } });
  await viewer.drop({ 'ditch.wayfold': world.save() });
  await viewer.shows('Map', /ditch\.wayfold/);
  assert((await viewer.pixels(COLORS.obstacle)) > 100);
  await viewer.type('Start', '2.5, 1.5');
  await viewer.type('Goal', '2.5, 5.5');
  assert.equal(await viewer.length(), 4);
  const saved = await load((await viewer.save('Save map')).bytes);
  assert.deepEqual(saved.report(), world.report());
});

/** A floor of 12 by 12 m, and a wall across most of it. */
const ROOM = `v 0 0 0\nv 0 0 12\nv 12 0 12\nv 12 0 0\nf 1 2 3 4
v 0 0 6\nv 9 0 6\nv 9 3 6\nv 0 3 6\nf 5 6 7 8\n`;

viewerTest('a dropped scene is baked, and drawn with its map', 'Yard', async (viewer) => {
  await viewer.drop({ 'room.obj': ROOM });
  await viewer.shows('Map', /room\.obj.*Navmesh/);
  await viewer.type('Start', '2, 2');
  await viewer.type('Goal', '2, 10');
  assert((await viewer.length()) > 2 * Math.hypot(7, 4));
  const partlyHidden = await viewer.pixels(COLORS.route);
  await viewer.page.getByLabel('Show the scene').press('Space');
  assert((await viewer.pixels(COLORS.route)) > partlyHidden + 50);
});

viewerTest(
  'a LIF file has its curved lane, which is for loaded vehicles',
  'Yard',
  async (viewer) => {
    const users = [{ vehicleTypeId: 'tug' }];
    const node = (nodeId: string, x: number) => ({
      nodeId,
      nodePosition: { x, y: 0 },
      vehicleTypeNodeProperties: users,
    });
    const controlPoints = [
      [0, 0],
      [0, 6],
      [10, 6],
      [10, 0],
    ].map(([x, y]) => ({ x, y }));
    const lane = {
      ...users[0],
      loadRestriction: { unloaded: false, loaded: true },
      trajectory: { knotVector: [0, 0, 0.3, 0.7, 1, 1], controlPoints },
    };
    const edges = [{ startNodeId: 'A', endNodeId: 'B\u00fcro', vehicleTypeEdgeProperties: [lane] }];
    const layouts = [{ nodes: [node('A', 0), node('B\u00fcro', 10)], edges }];
    await viewer.drop({ 'hall.lif': JSON.stringify({ layouts }) });
    await viewer.shows('Map', /hall\.lif/);
    await viewer.type('Start', 'A');
    await viewer.type('Goal', 'Bu\u0308ro');
    await viewer.page
      .getByText(/Load restrictions bar every way/)
      .first()
      .waitFor();
    await viewer.choose('Loaded');
    assert.equal(await viewer.length(), 22);
  },
);

viewerTest('a scene can be baked with its solids hollow', 'Yard', async (viewer) => {
  const ring = (low: number, high: number, y: number) =>
    `v ${low} ${y} ${low}\nv ${low} ${y} ${high}\nv ${high} ${y} ${high}\nv ${high} ${y} ${low}\n`;
  const faces = [
    '1 2 3 4',
    '8 7 6 5',
    '9 10 11 12',
    '5 6 10 9',
    '6 7 11 10',
    '7 8 12 11',
    '8 5 9 12',
  ];
  const corners = ring(0, 12, 0) + ring(4, 8, -1) + ring(4, 8, 3);
  await viewer.drop({ 'block.obj': corners + faces.map((it) => `f ${it}\n`).join('') });
  await viewer.shows('Map', /block\.obj/);
  const [, solid = ''] =
    /Navmesh\s*(\d+) polygons/.exec(await viewer.part('Map').innerText()) ?? [];
  await viewer.page.getByLabel('Hollow solids').selectOption('Yes');
  await viewer.press('Bake again');
  // The floor inside the block is one more.
  await viewer.shows('Map', new RegExp(`Navmesh\\s*${Number(solid) + 1} polygons`));
});
