// What is on screen is what is saved, and reading a file again loses no work.

import assert from 'node:assert/strict';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fromRows, load } from 'wayfold';
import { withIndex } from 'wayfold/bake';
import { viewerTest } from './viewer.js';

const OPEN_GRID = '0,0,0,0,0,0,0,0,0\n'.repeat(5);

viewerTest('a saved grid has its paint, costs, crates, links and index', 'Yard', async (viewer) => {
  const walled = (row: number) =>
    Array.from({ length: 24 }, (_, at) => Number(at === 12 && row > 2));
  const world = await fromRows(Array.from({ length: 24 }, (_, row) => walled(row)));
  world.putLink({ id: 'hatch', from: [2.5, 0, 22.5], to: [6.5, 0, 22.5] });
  const indexed = await withIndex(world);
  assert(indexed.report().index);
  await viewer.drop({ 'hall.wayfold': indexed.save() });
  await viewer.shows('Map', 'hall.wayfold');
  await viewer.route('2.5, 5.5', '20.5, 5.5');
  await viewer.type('Paint at', '12.5, 2.5');
  await viewer.choose('Mud');
  for (const z of [0.5, 1.5]) await viewer.type('Paint at', `12.5, ${z}`);
  await viewer.setCost('Mud', 7);
  await viewer.press('Add an obstacle');
  await viewer.type('Crate 1', '16, 3');
  const [length, cost] = [await viewer.length(), await viewer.cost()];
  assert(cost > length + 5.9);

  const { bytes } = await viewer.save('Save map');
  const { index, links } = (await load(bytes)).report();
  assert.deepEqual([index?.kind, links], [indexed.report().index?.kind, world.report().links]);
  await viewer.drop({ 'again.wayfold': bytes });
  await viewer.shows('Map', 'again.wayfold');
  await viewer.route('2.5, 5.5', '20.5, 5.5');
  assert.deepEqual([await viewer.length(), await viewer.cost()], [length, cost]);
  assert.equal(await viewer.page.getByLabel('Cost of Mud').inputValue(), '7');
  assert.deepEqual(await viewer.numbersIn('Crate 1'), [16, 0, 3]);
  await viewer.press('Remove Crate 1');
  assert((await viewer.cost()) < cost);
});

viewerTest(
  'saved samples have their areas, bridges and closed lanes',
  'Building',
  async (viewer) => {
    await viewer.setCost('Carpet', 3);
    assert((await load(await viewer.reopen())).report().index);
    assert.equal(await viewer.page.getByLabel('Cost of Carpet').inputValue(), '3');

    await viewer.openSample('Quay');
    await viewer.page.getByLabel('Allow Jumps').press('Space');
    await viewer.type('Bridge 1', '4, 0, -3');
    await viewer.reopen();
    await viewer.route('-11, 0.8, -7', '11, 0, -6');
    const length = await viewer.length();
    assert(length > 23 && length < 26, `${length} m`);

    await viewer.openSample('Factory');
    await viewer.type('Close lane', '9.23, 10.23');
    const nodes = () => viewer.page.getByRole('list', { name: 'Nodes', exact: true }).innerText();
    const detour = await nodes();
    await viewer.reopen();
    await viewer.route('0.26', '26.6');
    assert.equal(await nodes(), detour);
    await viewer.press('Remove Barrier 1');
    assert.notEqual(await nodes(), detour);
  },
);

viewerTest(
  'reading again keeps the ends, crates and paint where they were on the map',
  'Yard',
  async (viewer) => {
    await viewer.drop({ 'plan.csv': OPEN_GRID });
    await viewer.shows('Map', 'plan.csv');
    await viewer.choose('Four');
    await viewer.route('0.5, 0.5', '5.5, 0.5');
    for (const z of [0.5, 1.5]) await viewer.type('Paint at', `2.5, ${z}`);
    await viewer.press('Add an obstacle');
    await viewer.type('Crate 1', '7.5, 3.5');
    assert.equal(await viewer.length(), 9);

    await viewer.remake({ 'Agent, m': '0.1' });
    assert.equal(await viewer.length(), 9);
    await viewer.remake({ 'Grid cell, m': '2', 'Mirror x': 'Yes' });
    assert.equal(await viewer.length(), 18);
    assert.deepEqual(await viewer.numbersIn('Goal'), [-11, 0, 1]);
    assert.deepEqual(await viewer.numbersIn('Crate 1'), [-15, 0, 7]);

    await viewer.drop({ 'roads.json': JSON.stringify([{ begin: '0.0', end: '5.0' }]) });
    await viewer.shows('Map', 'roads.json');
    await viewer.route('0.0', '5.0');
    await viewer.type('Close lane', '0.0, 5.0');
    await viewer.remake({ 'Mirror x': 'Yes' });
    await viewer.shows('Map', '-5.0 to 0.0');
    await viewer.shows('Report', 'Barrier 1');
  },
);

viewerTest(
  'a baked grid keeps its bake fields when painted, and its paint when baked again',
  'Building',
  async (viewer) => {
    await viewer.remake({ Make: 'Grid', 'Voxel, m': '0.25', 'Floor, m': '0' });
    await viewer.route('-7.1, 0, 0.1', '-7.1, 0, 4.1');
    const direct = await viewer.length();
    await viewer.type('Paint at', '-7.1, 2.1');
    assert((await viewer.length()) > direct);
    await viewer.setSlider('Height', 2);
    await viewer.remake({ Make: 'Mesh' });
    assert.equal(await viewer.length(), 4);
    await viewer.remake({ Make: 'Grid', 'Floor, m': '0' });
    assert((await viewer.length()) > direct);
  },
);

viewerTest(
  'the form names the file that it acts on, and offers what its error advises',
  'Building',
  async (viewer) => {
    const labels = () => viewer.page.locator('form label').allInnerTexts();
    await viewer.drop({ 'broken.obj': 'v 0 0 0\nf 1 2 3\n' });
    await viewer.page.getByRole('alert').waitFor();
    assert.deepEqual(await labels(), []);

    await viewer.drop({ 'roads.csv': Buffer.from('from,to\nB\xfcro,Lager\n', 'latin1') });
    await viewer.shows('Read and bake', 'roads.csv is not open');
    assert.deepEqual(await labels(), ['Encoding']);
    await viewer.remake({ Encoding: 'windows-1252' });
    await viewer.shows('Map', 'roads.csv');
    assert.doesNotMatch(await viewer.part('Read and bake').innerText(), /not open/);
  },
);

viewerTest(
  'a file that has changed on disk, and a second map, get plain words',
  'Yard',
  async (viewer) => {
    const folder = await mkdtemp(join(tmpdir(), 'wayfold-viewer-'));
    const [plan, other] = [join(folder, 'plan.csv'), join(folder, 'other.csv')];
    const choose = (...paths: string[]) =>
      viewer.page.locator('input[type=file]').setInputFiles(paths);
    const alert = () => viewer.page.getByRole('alert').innerText();
    try {
      await Promise.all([plan, other].map((path) => writeFile(path, OPEN_GRID)));
      await choose(plan, other);
      assert.equal(await alert(), 'One map is opened at a time: plan.csv, and not other.csv.');
      await viewer.route('0.5, 0.5', '5.5, 0.5');
      await viewer.type('Paint at', '2.5, 0.5');
      const length = await viewer.length();

      await writeFile(plan, `${OPEN_GRID.slice(0, -2)}1\n${OPEN_GRID}`);
      await viewer.remake({});
      assert.equal(
        await alert(),
        'plan.csv has changed on disk. Open it again, and your work will stay.',
      );
      await choose(plan);
      await viewer.shows('Map', '9 × 10');
      assert.equal(await viewer.length(), length);
    } finally {
      await rm(folder, { recursive: true });
    }
  },
);
