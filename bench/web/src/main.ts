// The npm package beside other JavaScript libraries. `docs/benchmarks.md` gives the method.

import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { World } from 'wayfold';
import { importFile, withIndex } from 'wayfold/bake';
import { gridRows, item, polyanyaMesh, read, scenario, type Ends } from './data.js';
import { MOST_SLOWDOWN, besideNative, wayfold } from './native.js';
import { navcat, pathFindingJs, threePathfinding } from './peers.js';
import { race, type Standing } from './race.js';
import { recastNavigation } from './recast.js';

const USAGE =
  'Usage: cargo xtask bench web [--data DIR] [--only navmesh|grid] [--rounds N] [--every N]';

/** How many times each peer's speed Wayfold aims at. */
const TARGETS = {
  'recast-navigation': 4,
  navcat: 30,
  'three-pathfinding': 100,
  'PathFinding.js': 100,
};

async function navmesh(data: string, every = 20) {
  const bytes = read(data, 'anyangle/aurora-merged.mesh', 'navmesh');
  const queries = scenario(read(data, 'anyangle/aurora.scen', 'navmesh'), every, [0.01, 0.0137]);
  const [{ world }, mesh] = [await importFile({ name: 'aurora.mesh', bytes }), polyanyaMesh(bytes)];
  const own = { 'Wayfold, indexed': await withIndex(world), 'Wayfold, no index': world };
  return {
    queries,
    own,
    peers: [await recastNavigation(mesh), navcat(mesh), threePathfinding(mesh)],
  };
}

async function grid(data: string, every = 100) {
  const bytes = read(data, 'grid/Aurora.map', 'grid');
  const queries = scenario(read(data, 'grid/Aurora.map.scen', 'grid'), every, [0.5, 0.5]);
  const { world } = await importFile({ name: 'Aurora.map', bytes });
  return { queries, own: { Wayfold: world }, peers: pathFindingJs(gridRows(bytes)) };
}

const row = (...cells: (string | number)[]) => console.log(`| ${cells.join(' | ')} |`);
const figure = (value: number) => Number(value.toPrecision(3));
const time = (mean: number) => (mean < 1 ? `${figure(mean * 1000)} µs` : `${figure(mean)} ms`);

async function printBesideNative(worlds: Record<string, World>, queries: Ends[], rounds: number) {
  const program = process.env.WAYFOLD_TIME_ROUTES;
  if (!program) throw new Error('WAYFOLD_TIME_ROUTES is not set, as `cargo xtask bench web` would');
  console.log('\n| Map | Entry | Mean | Native | Ratio | Target |\n|---|---|--:|--:|--:|---|');
  for (const [map, world] of Object.entries(worlds)) {
    const { native, modules } = await besideNative(program, world, queries, rounds);
    for (const { name, mean } of modules) {
      const verdict = mean <= MOST_SLOWDOWN * native ? 'met' : '**not met**';
      row(
        map,
        name,
        time(mean),
        time(native),
        figure(mean / native),
        `${MOST_SLOWDOWN}: ${verdict}`,
      );
    }
  }
}

function print(own: Standing[], peers: Standing[]): void {
  const first = item(own, 0);
  row('Engine', 'Mean', 'Excess', 'Failed', ...own.map(({ name }) => name), 'Target');
  console.log(`|---|--:|--:|--:|${'--:|'.repeat(own.length)}---|`);
  for (const { name, mean, excess, failed } of [...own, ...peers]) {
    const target = Object.entries(TARGETS).find(([peer]) => name.startsWith(peer))?.[1];
    const isMet = target && first.failed === 0 && mean / first.mean >= target;
    row(
      name,
      time(mean),
      `${Math.abs(excess * 100).toFixed(2)}%`,
      failed,
      ...own.map((it) => (target ? `${figure(mean / it.mean)}×` : '')),
      target ? `${target}×: ${isMet ? 'met' : '**not met**'}` : '',
    );
  }
}

function count(flag: string, text: string | undefined): number | undefined {
  if (text === undefined || /^[1-9]\d*$/.test(text))
    return text === undefined ? text : Number(text);
  throw new Error(`--${flag} must be a whole number from 1, not "${text}"`);
}

async function main(): Promise<void> {
  const text = { type: 'string' } as const;
  const options = {
    data: text,
    only: text,
    rounds: text,
    every: text,
    help: { type: 'boolean' },
  } as const;
  const { values } = parseArgs({ options });
  if (values.help) {
    console.log(USAGE);
    return;
  }
  const data = resolve(import.meta.dirname, '../../..', values.data ?? '../shared/data');
  const [rounds, every] = [count('rounds', values.rounds) ?? 3, count('every', values.every)];
  const cases = Object.entries({ navmesh, grid }).filter(
    ([name]) => name === (values.only ?? name),
  );
  if (cases.length === 0) throw new Error('--only must be navmesh or grid');
  for (const [name, prepare] of cases) {
    console.error(`Building the ${name} for each engine`);
    const { queries, own: worlds, peers } = await prepare(data, every);
    const own = Object.entries<World>(worlds).map(([label, world]) => wayfold(label, world));
    const standings = race([...own, ...peers], queries, rounds);
    console.log(`\nAurora as a ${name}, ${queries.length} queries:\n`);
    print(standings.slice(0, own.length), standings.slice(own.length));
    await printBesideNative(worlds, queries, rounds);
  }
}

await main().catch((error: unknown) => {
  console.error(`error: ${error instanceof Error ? error.message : String(error)}\n\n${USAGE}`);
  process.exitCode = 2;
});
