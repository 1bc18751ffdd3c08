// Checks for what would otherwise change silently on its way into wasm.

import { WayfoldError } from './error.js';

/** `others` is what is left of the options once the known ones are taken out. */
export function refuseUnknown(others: object): void {
  const [key] = Object.keys(others);
  if (key !== undefined) throw new WayfoldError('invalid_argument', `there is no option "${key}"`);
}

export function list<T>(name: string, value: ArrayLike<T>): ArrayLike<T> {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return value as ArrayLike<T>;
  throw new WayfoldError('invalid_argument', `${name} must be an array`);
}

/** A typed array would cut off fractions, and wrap what is out of range. */
export function whole<Packed extends ArrayLike<number>>(
  type: new (values: ArrayLike<number>) => Packed,
  name: string,
  values: ArrayLike<number> = [],
): Packed {
  const packed = new type(list(name, values));
  for (let at = 0; at < values.length; at++) {
    if (packed[at] !== values[at]) {
      const fault = `${name}[${at}] is ${String(values[at])}, but must be a whole number in range`;
      throw new WayfoldError('invalid_argument', fault);
    }
  }
  return packed;
}

export function isZUp(up: unknown = 'y'): boolean {
  if (up === 'y' || up === 'z') return up === 'z';
  throw new WayfoldError('invalid_argument', `up is ${JSON.stringify(up)}, but must be "y" or "z"`);
}

export type Bytes = ArrayBuffer | ArrayBufferView | Blob;

export async function bytesOf(source: Bytes): Promise<Uint8Array> {
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  }
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (source instanceof Blob) return new Uint8Array(await source.arrayBuffer());
  const fault = "a file's content must be a Uint8Array, an ArrayBuffer or a Blob";
  throw new WayfoldError('invalid_argument', fault);
}

/** Flat arrays, as a three.js `BufferGeometry` has them. */
export interface Triangles {
  /** Three numbers a vertex. */
  positions: ArrayLike<number>;
  /** Three vertices a triangle. Without it, the vertices are taken in turn. */
  indices?: ArrayLike<number>;
  /** An area from 0 to 255 for each triangle. */
  areas?: ArrayLike<number>;
}

export function packTriangles(triangles: Triangles): [Float64Array, Uint32Array, Uint8Array] {
  const positions = new Float64Array(list('positions', triangles.positions));
  const indices = triangles.indices ?? new Uint32Array(positions.length / 3).map((_, at) => at);
  return [
    positions,
    whole(Uint32Array, 'indices', indices),
    whole(Uint8Array, 'areas', triangles.areas),
  ];
}
