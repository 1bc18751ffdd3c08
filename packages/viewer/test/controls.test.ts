// The controls for routes, searches, the world and the view.

import assert from 'node:assert/strict';
import { COLORS } from '../src/palette.js';
import { PHONE, overtype, viewerTest } from './viewer.js';

viewerTest(
  'what cannot be a place is refused with the reason, and the route stays',
  'Yard',
  async (viewer) => {
    const problem = () => viewer.part('Route').getByRole('alert').innerText();
    const length = await viewer.length();
    await viewer.type('Goal', '500, 0, 2');
    assert.equal(await problem(), 'x is 500, but the map runs from -10 to 10.');
    await viewer.type('Goal', 'north');
    assert.match(await problem(), /^Type three numbers/);
    assert.equal(await viewer.length(), length);
    await viewer.openSample('Factory');
    await viewer.type('Goal', '31.5');
    assert.match(await problem(), /^No node has the id “31.5”/);
  },
);

viewerTest(
  'emptying a stop and pressing its button removes that one alone',
  'Yard',
  async (viewer) => {
    await viewer.type('Add stop', '-8.75, 0.75');
    await viewer.type('Add stop', '8.75, 0.75');
    const second = await viewer.field('Stop 2').inputValue();
    await viewer.field('Stop 1').fill('');
    await viewer.press('Remove stop 1');
    assert.equal(await viewer.field('Stop 1').inputValue(), second);
  },
);

viewerTest('a stop that cannot be reached is called by its number', 'Building', async (viewer) => {
  await viewer.type('Add stop', '0, 0, 0.5');
  await viewer.type('Add stop', '9.5, 3, -6.8');
  assert.match(await viewer.page.getByRole('note').innerText(), /No route leads by way of stop 2/);
});

viewerTest('the reason for no route is shown in the scene', 'Building', async (viewer) => {
  const reason = () => viewer.page.getByRole('note').innerText();
  await viewer.type('Goal', '9.5, 3, -6.8');
  assert.match(await reason(), /^Not connected/);
  assert((await viewer.pixels(COLORS.fault)) > 10);
  assert.equal(await viewer.pixels(COLORS.route), 0);
  await viewer.type('Goal', '0, 4.9, 6');
  assert.match(await reason(), /^The goal is off the map/);
  await viewer.shows('Report', 'No route');
});

viewerTest(
  'algorithms and directions change the route, and are compared side by side',
  'Yard',
  async (viewer) => {
    const eight = await viewer.length();
    await viewer.choose('Four');
    assert.equal(await viewer.length(), 15 + 13.5);
    await viewer.choose('Eight');

    await viewer.press('Compare algorithms');
    const cards = viewer.page.getByRole('dialog').getByRole('listitem');
    await cards.nth(4).getByRole('img').waitFor();
    const names = await cards.getByRole('heading').allInnerTexts();
    assert.deepEqual(names.toSorted(), [
      'A*',
      'Breadth first',
      'Depth first',
      'Dijkstra',
      'Jump point search',
    ]);
    const pictures = await cards
      .getByRole('img')
      .evaluateAll((all) => all.map((it) => it.getAttribute('src')));
    assert.equal(new Set(pictures).size, 5);
    assert(
      (await cards.nth(names.indexOf('Dijkstra')).innerText()).includes(`${eight.toFixed(2)} m`),
    );
    await viewer.press('Use Depth first');
    await viewer.shows('Report', 'Not promised');
    assert((await viewer.length()) > eight);
  },
);

viewerTest(
  'the search is stepped, played and paused, and its route revealed',
  'Yard',
  async (viewer) => {
    const closed = () => viewer.number('Search', /([\d,]+) closed/);
    await viewer.page.getByLabel('Algorithm').selectOption('Dijkstra');
    await viewer.press('Step the search');
    await viewer.shows('Search', /8 open\s*1 closed/);
    assert.equal(await viewer.pixels(COLORS.route), 0);
    await viewer.playBriefly('Play the search');
    const paused = await closed();
    assert(paused > 1);
    await viewer.press('Step the search');
    assert.equal(await closed(), paused + 1);
    await viewer.slide('Position in the search', 'End');
    assert((await viewer.pixels(COLORS.closed, 40)) > 5000);
    const whole = await viewer.pixels(COLORS.route);

    for (let step = 0; step < 3; step++) await viewer.press('Step the reveal');
    await viewer.shows('Search', /3 of \d\d/);
    const part = await viewer.pixels(COLORS.route);
    assert(part > 0 && part < whole / 3, `${part} of ${whole}`);
    await viewer.press('Play the reveal');
    await viewer.shows('Search', /(\d\d) of \1/);

    await viewer.type('Goal', '0, 0');
    assert.doesNotMatch(await viewer.part('Search').innerText(), /\d/);
  },
);

viewerTest('crates are dragged and removed, and cells painted', 'Yard', async (viewer) => {
  await viewer.choose('Top');
  await viewer.type('Start', '-8.75, 0.75');
  await viewer.type('Goal', '8.75, 0.75');
  const [on, off] = [await viewer.spotOf('0.25, 0.75'), await viewer.spotOf('0.25, 6')];
  const above = await viewer.spotOf('0.25, -3');
  await viewer.clickWith('Obstacle', off);
  assert.equal(await viewer.length(), 17.5);
  await viewer.drag(off, on);
  assert((await viewer.length()) > 17.5);
  await viewer.clickWith('Obstacle', on);
  assert.equal(await viewer.field('Crate 1').count(), 0);
  assert.equal(await viewer.length(), 17.5);

  await viewer.choose('Paint');
  await viewer.drag(above, off);
  assert((await viewer.length()) > 19);
  await viewer.choose('Mud');
  await viewer.type('Paint at', '0.25, 0.75');
  assert.equal(await viewer.length(), 17.5);
  assert.equal(await viewer.cost(), 17.5 + 0.5 * 4);
  await viewer.setCost('Mud', 100);
  assert((await viewer.length()) > 19);
  await viewer.choose('Any');
  await viewer.shows('Report', 'Choose four or eight');
});

viewerTest(
  'baking again shows its progress, keeps the route, and can fail or be cancelled',
  'Building',
  async (viewer) => {
    const bakeWith = async (label: string, value: string) => {
      await overtype(viewer.page.getByLabel(label), value);
      await viewer.page.getByLabel(label).press('Enter');
    };
    await viewer.press('Add an obstacle');
    await bakeWith('Climb, m', '0.1');
    await viewer.page.getByRole('note').filter({ hasText: 'Not connected' }).waitFor();
    assert.equal(await viewer.field('Crate 1').count(), 1);

    await bakeWith('Climb, m', '5');
    await viewer.page
      .getByRole('alert')
      .filter({ hasText: /“Climb”/ })
      .waitFor();
    await viewer.press('Dismiss');

    await bakeWith('Voxel, m', '0.005');
    // The page itself presses Cancel, or on a busy machine the bake could end first.
    await viewer.page.waitForFunction(() => {
      const bar = document.querySelector('progress');
      if (!bar || bar.value === 0 || bar.value === 1) return false;
      bar.closest('.card')?.querySelector('button')?.click();
      return true;
    });
    assert.equal(await viewer.page.getByRole('progressbar').count(), 0);
    assert.equal(await viewer.page.getByLabel('Voxel, m').inputValue(), '');
  },
);

viewerTest('a storey is shown alone, and the keys move the camera', 'Building', async (viewer) => {
  await viewer.choose('Top');
  const under = await viewer.spotOf('0, 0, -3');
  for (const [storey, height] of [
    ['2, at 3.0 m', 3],
    ['1, at 0.0 m', 0],
  ] as const) {
    await viewer.page.getByLabel('Storey').selectOption(storey);
    await viewer.clickWith('Goal', under);
    assert.equal(Number((await viewer.field('Goal').inputValue()).split(',')[1]), height);
  }
  await viewer.choose('Islands');
  await viewer.shows('Map', /Island 0.*Island 1/);

  const home = await viewer.pin('Goal');
  for (const key of ['ArrowLeft', '+']) {
    await viewer.page.getByRole('application').press(key);
    assert.notDeepEqual(await viewer.pin('Goal'), home);
    await viewer.press('Show the whole map');
    assert.deepEqual(await viewer.pin('Goal'), home);
  }
});

viewerTest(
  'in a narrow window nothing sticks out, and every control has a name',
  'Building',
  async (viewer) => {
    for (const sample of ['Building', 'Quay', 'Yard', 'Factory'] as const) {
      await viewer.openSample(sample);
      await viewer.press('Add an obstacle');
      assert(await viewer.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      const outline = await viewer.page.locator('body').ariaSnapshot();
      assert.match(outline, /- slider "Speed"/);
      assert.doesNotMatch(
        outline,
        /- (button|textbox|slider|spinbutton|combobox|radio|checkbox)(?! "|group ")/,
      );
    }
  },
  PHONE,
);
