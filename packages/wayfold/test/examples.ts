// The examples in the package's comments and its README.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE } from './support.js';

/** What the examples take for granted. */
const SETTING = `
import { Vector3, type Object3D } from 'three';
import { WayfoldError, fromRoads, fromRows, fromTriangles, init, load, type World } from 'wayfold';
import { bake, importFile, rebake, reindex, withIndex } from 'wayfold/bake';
import { MapHelper, Navigation, RouteHelper, SearchHelper, ShapeHelper, routeCurve, trianglesOf, type Agent } from 'wayfold/three';
declare const world: World, navigation: Navigation, agent: Agent, seconds: number;
declare const scene: Object3D, level: Object3D, cart: Object3D, character: Object3D, door: Object3D, bridge: Object3D;`;

export function blocksOf(page: string): string[] {
  return Array.from(readFileSync(page, 'utf8').matchAll(/```ts\n(.*?)```/gs), (it) => it[1] ?? '');
}

/** All of them as one module, each in a block of its own. */
export function examples(): string {
  const source = join(PACKAGE, 'src');
  const names = readdirSync(source, { recursive: true, encoding: 'utf8' });
  const commented = names
    .filter((name) => name.endsWith('.ts'))
    .flatMap((name) => [
      ...readFileSync(join(source, name), 'utf8').matchAll(/@example(.*?)\*\//gs),
    ])
    .map((match) => match[1]?.replaceAll(/^ *\*/gm, '') ?? '');
  assert(commented.length > 20);
  const shown = blocksOf(join(PACKAGE, 'README.md')).map((it) => it.replaceAll(/^import .*/gm, ''));
  return [SETTING, ...[...commented, ...shown].map((code) => `{${code}}`)].join('\n');
}
