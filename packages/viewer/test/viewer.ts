// The built site in Chromium, driven as a user would. Every wait is for something that the page shows.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import type { Browser, Locator, Page } from 'playwright-core';
import { preview, type PreviewServer } from 'vite';
import { launch } from '../../wayfold/test/chromium.js';

/** Only a failure waits this many milliseconds. */
const PATIENCE = 180_000;

let [browser, server]: [Browser?, PreviewServer?] = [];

before(async () => {
  const root = fileURLToPath(new URL('..', import.meta.url));
  // It is served from a folder, as a project's pages are.
  server = await preview({ root, base: '/some/folder/', logLevel: 'error', preview: { port: 0 } });
  browser = await launch();
});

after(async () => {
  await browser?.close();
  await server?.close();
});

type Sample = 'Building' | 'Yard' | 'Factory';

export interface Spot {
  x: number;
  y: number;
}

/** A test on a fresh page, which fails too if the console shows an error. */
export function viewerTest(
  name: string,
  sample: Sample,
  body: (viewer: Viewer) => Promise<void>,
  width = 900,
) {
  test(name, async () => {
    assert(browser && server?.resolvedUrls?.local[0]);
    const page = await browser.newPage({ viewport: { width, height: 560 } });
    const errors: string[] = [];
    page.setDefaultTimeout(PATIENCE);
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    page.on('pageerror', (error) => errors.push(error.message));
    try {
      await page.goto(`${server.resolvedUrls.local[0]}#${sample.toLowerCase()}`);
      const viewer = new Viewer(page);
      await viewer.part('Map').or(page.getByRole('alert')).waitFor();
      assert.deepEqual(await page.getByRole('alert').allInnerTexts(), []);
      await body(viewer);
    } finally {
      await page.close();
      assert.deepEqual(errors, []);
    }
  });
}

export class Viewer {
  constructor(readonly page: Page) {}

  part(name: string): Locator {
    return this.page.getByRole('region', { name, exact: true });
  }

  field(label: string): Locator {
    return this.page.getByRole('textbox', { name: label, exact: true });
  }

  shows(part: string, text: string | RegExp): Promise<void> {
    return this.part(part).filter({ hasText: text }).waitFor();
  }

  /** These four use the keyboard alone. */
  press(button: string): Promise<void> {
    return this.page.getByRole('button', { name: button, exact: true }).press('Enter');
  }

  choose(option: string): Promise<void> {
    return this.page.getByRole('radio', { name: option, exact: true }).press('Space');
  }

  slide(slider: string, key: string): Promise<void> {
    return this.page.getByRole('slider', { name: slider, exact: true }).press(key);
  }

  /** Starts something, and pauses it a few frames later, however slow the machine is. */
  playBriefly(button: string): Promise<void> {
    const toggle = this.page.getByRole('button', { name: button, exact: true });
    return toggle.evaluate(async (it: HTMLButtonElement) => {
      it.click();
      for (const end = performance.now() + 300; performance.now() < end;) {
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      }
      it.click();
    });
  }

  async type(label: string, text: string): Promise<void> {
    await this.field(label).fill(text);
    await this.field(label).press('Enter');
  }

  async openSample(name: Sample): Promise<void> {
    await this.choose(name);
    await this.shows('Map', { Building: 'Navmesh', Yard: '40 × 40', Factory: 'One-way' }[name]);
  }

  /** Files are names with their text, or their bytes. */
  async drop(files: Record<string, string | Uint8Array>): Promise<void> {
    const contents = Object.entries(files).map(([name, it]) => ({
      name,
      bytes: [...Buffer.from(it)],
    }));
    const dataTransfer = await this.page.evaluateHandle((all) => {
      const transfer = new DataTransfer();
      for (const { name, bytes } of all)
        transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    }, contents);
    await this.page.locator('main canvas').dispatchEvent('drop', { dataTransfer });
  }

  async save(button: string): Promise<{ name: string; bytes: Buffer }> {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.press(button)]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  async pin(name: string): Promise<Spot> {
    const box = await this.page.getByRole('img', { name: `${name} pin` }).boundingBox();
    assert(box);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  /** Where a place is on the screen, found by putting a stop there for a moment. */
  async spotOf(place: string): Promise<Spot> {
    await this.type('Add stop', place);
    const spot = await this.pin('Stop 1');
    await this.press('Remove stop 1');
    return spot;
  }

  async clickWith(tool: string, { x, y }: Spot): Promise<void> {
    await this.choose(tool);
    await this.page.mouse.click(x, y);
  }

  async drag(from: Spot, to: Spot): Promise<void> {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y, { steps: 3 });
    await this.page.mouse.up();
  }

  /** The first number that the pattern captures in a part's text. */
  async number(part: string, pattern: RegExp): Promise<number> {
    const text = await this.part(part).innerText();
    const [, digits] = pattern.exec(text) ?? assert.fail(`${String(pattern)} is not in: ${text}`);
    return Number(digits?.replaceAll(',', ''));
  }

  length(): Promise<number> {
    return this.number('Report', /([\d.]+) m\s+Complete/);
  }

  /** How many of the canvas's pixels are near a colour, once the next frame has been drawn. */
  async pixels(color: number, tolerance = 12): Promise<number> {
    const style = '.labels, .overlay { visibility: hidden }';
    const picture = await this.page.locator('main canvas').screenshot({ style });
    return this.page.evaluate(
      async ([png, wanted, within]) => {
        const image = await createImageBitmap(
          await (await fetch(`data:image/png;base64,${png}`)).blob(),
        );
        const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
        context?.drawImage(image, 0, 0);
        const data = context?.getImageData(0, 0, image.width, image.height).data ?? [];
        let count = 0;
        for (let at = 0; at < data.length; at += 4) {
          const off = [16, 8, 0].map((bits, it) => (data[at + it] ?? 0) - ((wanted >> bits) & 255));
          if (Math.hypot(...off) <= within) count++;
        }
        return count;
      },
      [picture.toString('base64'), color, tolerance] as const,
    );
  }
}
