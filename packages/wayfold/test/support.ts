// What the tests share.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { WayfoldError, type ErrorCode, type FoundRoute, type Route } from 'wayfold';

export const PACKAGE = resolve(import.meta.dirname, '..');
export const ROOT = resolve(PACKAGE, '../..');
export const CASES = process.env.WAYFOLD_CONFORMANCE ?? join(ROOT, 'target/conformance');

export function mapOf(name: string): Uint8Array {
  return new Uint8Array(readFileSync(join(CASES, name, 'map.wayfold')));
}

export function linesOf(name: string, file: string): string[] {
  return readFileSync(join(CASES, name, file), 'utf8')
    .trimEnd()
    .split('\n');
}

export function rows(...lines: string[]): number[][] {
  return lines.map((line) => Array.from(line, (cell) => Number(cell === '#')));
}

export function complete(route: Route): FoundRoute {
  assert(route.status === 'complete', JSON.stringify(route));
  return route;
}

export function near(
  found: number | Iterable<number>,
  expected: number | number[],
  within = 1e-6,
): void {
  const [list, wanted] = [typeof found === 'number' ? [found] : [...found], [expected].flat()];
  const agree = list.every((number, at) => Math.abs(number - (wanted[at] ?? NaN)) <= within);
  assert(agree && list.length === wanted.length, `${list.join()} is not ${wanted.join()}`);
}

/** For `assert.throws` and `assert.rejects`. */
export function refusal(code: ErrorCode, message: RegExp) {
  return (error: unknown) => {
    assert(error instanceof WayfoldError && error instanceof Error, String(error));
    assert.match(error.message, message);
    assert.equal(error.code, code);
    return true;
  };
}
