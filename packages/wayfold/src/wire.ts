// Values as lists of numbers, which is how they cross to and from wasm. `crates/wayfold-wasm/src/wire` is
// the other end, and gives the format.

import { WayfoldError, type ErrorCode } from './error.js';

const [NULL, FALSE, TRUE, TEXT, LIST, OBJECT, END, WHOLE] = [0, 1, 2, 3, 4, 5, 6, 7];
/** Far more than any request has, so it is what stops a value that holds itself. */
const MOST_DEPTH = 100;

/** Takes what `JSON.stringify` does, and typed arrays. NaN is refused, as it would mean the default. */
export function encode(value: object, code: ErrorCode): Float64Array {
  const numbers: number[] = [];
  const add = (given: unknown, key: string | undefined, depth: number): void => {
    const refuse = (fault: string) =>
      new WayfoldError(code, `${key === undefined ? 'a list has' : `"${key}" is`} ${fault}`);
    const item = hasJson(given) ? given.toJSON() : given;
    if (typeof item === 'number') {
      if (!Number.isFinite(item)) throw refuse(`${item}, but numbers must be finite`);
      numbers.push(item + 0);
    } else if (typeof item === 'string') {
      addText(numbers, item);
    } else if (typeof item === 'boolean') {
      numbers.push(NaN, item ? TRUE : FALSE);
    } else if (typeof item === 'bigint') {
      throw refuse('a BigInt, and not a number');
    } else if (typeof item !== 'object' || item === null) {
      numbers.push(NaN, NULL);
    } else if (depth > MOST_DEPTH) {
      throw refuse('a value that is nested too deeply');
    } else if (Array.isArray(item) || ArrayBuffer.isView(item)) {
      numbers.push(NaN, LIST);
      for (const member of Array.from(item as unknown[])) add(member, undefined, depth + 1);
      numbers.push(NaN, END);
    } else {
      numbers.push(NaN, OBJECT);
      for (const [name, member] of Object.entries(item)) {
        if (member === undefined || typeof member === 'function') continue;
        add(name, name, depth);
        add(member, name, depth + 1);
      }
      numbers.push(NaN, END);
    }
  };
  add(value, undefined, 0);
  return new Float64Array(numbers);
}

/** Goes by the text itself, since `JSON.parse` would hide a repeated key, and round a large seed. */
export function encodeJson(json: string): Float64Array {
  const text = json.replace(/^\uFEFF/, '');
  const refuse = (fault: string) =>
    new WayfoldError('invalid_json', `the request is not valid JSON: ${fault}`);
  try {
    JSON.parse(text);
  } catch (error) {
    throw refuse((error as Error).message);
  }
  const tags: Partial<Record<string, number>> = {
    null: NULL,
    false: FALSE,
    true: TRUE,
    '[': LIST,
    '{': OBJECT,
    ']': END,
    '}': END,
  };
  const numbers: number[] = [];
  let depth = 0;
  for (const [token] of text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]|[\w.+-]+/g)) {
    const tag = tags[token];
    depth += Number(tag === LIST || tag === OBJECT) - Number(tag === END);
    if (depth > MOST_DEPTH) throw refuse('it is nested too deeply');
    if (tag !== undefined) numbers.push(NaN, tag);
    else if (token.startsWith('"')) addText(numbers, JSON.parse(token) as string);
    else if (/^\d{16,20}$/.test(token) && BigInt(token) < 2n ** 64n) {
      numbers.push(NaN, WHOLE, Number(BigInt(token) >> 32n), Number(BigInt(token) % 2n ** 32n));
    } else if (Number.isFinite(Number(token))) numbers.push(Number(token));
    else throw refuse('a number is out of range');
  }
  return new Float64Array(numbers);
}

function addText(numbers: number[], text: string): void {
  numbers.push(NaN, TEXT, text.length);
  for (let at = 0; at < text.length; at++) numbers.push(text.charCodeAt(at));
}

function hasJson(value: unknown): value is { toJSON(): unknown } {
  return typeof value === 'object' && typeof (value as Date | null)?.toJSON === 'function';
}

export function decode(numbers: Float64Array): unknown {
  let at = 0;
  const next = () => numbers[at++] ?? NaN;
  /** Passes over the end of a list or an object, if that comes next. */
  const ends = () => Number.isNaN(numbers[at]) && numbers[at + 1] === END && (at += 2);
  const take = (): unknown => {
    const number = next();
    if (!Number.isNaN(number)) return number;
    const tag = next();
    if (tag === TEXT) {
      let text = '';
      for (let left = next(); left > 0; left--) text += String.fromCharCode(next());
      return text;
    }
    if (tag === LIST) {
      const list = [];
      while (!ends()) list.push(take());
      return list;
    }
    if (tag === OBJECT) {
      const object: Record<string, unknown> = {};
      while (!ends()) object[take() as string] = take();
      return object;
    }
    return tag === NULL ? null : tag === TRUE;
  };
  return take();
}

/** The numbers from `start` on, three to a point. */
export function pointsOf(numbers: Float64Array, start = 0): [number, number, number][] {
  const at = (index: number) => numbers[index] ?? NaN;
  const points: [number, number, number][] = [];
  for (let x = start; x < numbers.length; x += 3) points.push([at(x), at(x + 1), at(x + 2)]);
  return points;
}
