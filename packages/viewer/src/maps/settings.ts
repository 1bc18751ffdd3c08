// The fields of the settings form, and the way between its entries and the package's settings.

import type { MapKind } from 'wayfold';
import type { FileSettings } from './source.js';

interface Field<Key> {
  key: Key;
  label: string;
  suits: (MapKind | 'scene')[];
  /** Names by value. Without them it is a number, or text. */
  options?: Record<string, string>;
  isText?: boolean;
  min?: number;
  max?: number;
  /** It is left out unless this other field is set. */
  needs?: Key;
}

/** By key. An empty entry has its default. */
export type Entries = Record<string, string | number>;

const ALL: Field<never>['suits'] = ['scene', 'navmesh', 'grid', 'graph'];

export const FILE_FIELDS: Field<keyof FileSettings>[] = [
  {
    key: 'as',
    label: 'Read as',
    suits: ['scene', 'navmesh'],
    options: { '': 'Guess', scene: 'Scene', navmesh: 'Navmesh' },
  },
  { key: 'up', label: 'Up', suits: ALL, options: { '': 'Usual', y: 'Y', z: 'Z' } },
  { key: 'mirror_x', label: 'Mirror x', suits: ALL, options: { '': 'No', true: 'Yes' } },
  { key: 'scale', label: 'Scale', suits: ['scene', 'navmesh'] },
  { key: 'weld', label: 'Weld, m', suits: ['navmesh'] },
  { key: 'seam_height', label: 'Seam, m', suits: ['navmesh'] },
  {
    key: 'exact_heights',
    label: 'Exact heights',
    suits: ['navmesh'],
    options: { '': 'No', true: 'Yes' },
  },
  { key: 'cell_size', label: 'Grid cell, m', suits: ['grid'] },
  { key: 'agent_radius', label: 'Agent, m', suits: ['navmesh', 'grid'] },
  { key: 'encoding', label: 'Encoding', suits: ['graph'], isText: true },
  { key: 'vehicle_type', label: 'LIF vehicle', suits: ['graph'], isText: true },
];

export const BAKE_FIELDS: Field<keyof NonNullable<FileSettings['scene']>>[] = [
  { key: 'radius', label: 'Radius, m', suits: ['scene'] },
  { key: 'height', label: 'Height, m', suits: ['scene'] },
  { key: 'climb', label: 'Climb, m', suits: ['scene'] },
  { key: 'slope', label: 'Slope, °', suits: ['scene'], max: 89 },
  { key: 'cell', label: 'Voxel, m', suits: ['scene'] },
  {
    key: 'hollow_solids',
    label: 'Hollow solids',
    suits: ['scene'],
    options: { '': 'No', true: 'Yes' },
  },
  { key: 'grid', label: 'Make', suits: ['scene'], options: { '': 'Mesh', true: 'Grid' } },
  { key: 'floor', label: 'Floor, m', suits: ['scene'], min: -1e9, needs: 'grid' },
];

/** What errors and notes call each option: its field's label, without the unit. */
export const LABELS = Object.fromEntries(
  [...FILE_FIELDS, ...BAKE_FIELDS].map(({ key, label }) => [key, label.split(',', 1).join()]),
);

export function entriesOf({ scene, ...file }: FileSettings): Entries {
  const given: Record<string, unknown> = { ...file, ...scene };
  const spell = (value: unknown) => (value === true ? 'true' : ((value ?? '') as string | number));
  return Object.fromEntries(
    [...FILE_FIELDS, ...BAKE_FIELDS].map(({ key }) => [key, spell(given[key])]),
  );
}

export function settingsOf(entries: Entries): FileSettings {
  const given = (fields: Field<string>[]) =>
    fields
      .filter(({ key, needs }) => entries[key] !== '' && (!needs || entries[needs]))
      .map(
        ({ key, options }) =>
          [key, options && entries[key] === 'true' ? true : entries[key]] as const,
      );
  const scene = given(BAKE_FIELDS);
  const file: FileSettings = Object.fromEntries(given(FILE_FIELDS));
  return scene.length > 0 ? { ...file, scene: Object.fromEntries(scene) } : file;
}
