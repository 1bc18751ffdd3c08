// What a world calls an object.

import type { Object3D } from 'three';
import { WayfoldError } from '../error.js';

/** The id that is wanted, or else the object's name, or else its number. */
export function freeId(
  isTaken: (id: string) => boolean,
  object: Object3D,
  wanted: string | undefined,
): string {
  const id = wanted ?? (object.name && !isTaken(object.name) ? object.name : `object ${object.id}`);
  if (isTaken(id)) throw new WayfoldError('invalid_argument', `"${id}" has already been added`);
  return id;
}
