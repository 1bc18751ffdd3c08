// The fields of the settings form, and the way between its entries and the package's settings.

import type { FileSettings } from './source.js';

interface Field<Key> {
  key: Key;
  label: string;
  /** Names by value. Without them it is a number, or text. */
  options?: Record<string, string>;
  isText?: boolean;
  min?: number;
  max?: number;
  /** It is only for a bake of this. */
  makes?: 'mesh' | 'grid';
}

/** By key. An empty entry has its default. */
export type Entries = Record<string, string | number>;

const SWITCH = { '': 'No', true: 'Yes' };

const FILE_FIELDS: Field<keyof FileSettings>[] = [
  { key: 'as', label: 'Read as', options: { '': 'Guess', scene: 'Scene', navmesh: 'Navmesh' } },
  { key: 'up', label: 'Up', options: { '': 'Usual', y: 'Y', z: 'Z' } },
  { key: 'mirror_x', label: 'Mirror x', options: SWITCH },
  { key: 'scale', label: 'Scale' },
  { key: 'weld', label: 'Weld, m' },
  { key: 'seam_height', label: 'Seam, m' },
  { key: 'exact_heights', label: 'Exact heights', options: SWITCH },
  { key: 'cell_size', label: 'Grid cell, m' },
  { key: 'agent_radius', label: 'Agent, m' },
  { key: 'agent_height', label: 'Headroom, m' },
  { key: 'encoding', label: 'Encoding', isText: true },
  { key: 'vehicle_type', label: 'LIF vehicle', isText: true },
];

const BAKE_FIELDS: Field<keyof NonNullable<FileSettings['scene']>>[] = [
  { key: 'radius', label: 'Radius, m' },
  { key: 'height', label: 'Height, m' },
  { key: 'climb', label: 'Climb, m' },
  { key: 'slope', label: 'Slope, °', max: 89 },
  { key: 'cell', label: 'Voxel, m' },
  { key: 'hollow_solids', label: 'Hollow solids', options: SWITCH },
  { key: 'grid', label: 'Make', options: { '': 'Mesh', true: 'Grid' } },
  { key: 'floor', label: 'Floor, m', min: -1e9, makes: 'grid' },
  { key: 'drop', label: 'Drop, m', makes: 'mesh' },
  { key: 'jump', label: 'Jump, m', makes: 'mesh' },
  { key: 'editable', label: 'Takes bridges', options: SWITCH, makes: 'mesh' },
];

const FIELDS: Field<string>[] = [...FILE_FIELDS, ...BAKE_FIELDS];
export const BAKE_KEYS: string[] = BAKE_FIELDS.map(({ key }) => key);

/** What errors and notes call each option: its field's label, without the unit. */
export const LABELS: Record<string, string> = {
  ...Object.fromEntries(FIELDS.map(({ key, label }) => [key, label.split(',', 1).join()])),
  save: 'Save map',
};

/** The fields to offer: the map's `choices`, those that are set, and those that a `failure` advises. */
export function fieldsFor(choices: string[], entries: Entries, failure = ''): Field<string>[] {
  const isAdvised = (key: string) => new RegExp(`“${LABELS[key]}( [^”]*)?”`).test(failure);
  const applies = ({ key, makes }: Field<string>) =>
    choices.includes(key) || (makes && choices.includes('grid'));
  return FIELDS.filter(
    (it) => suitsBake(it, entries) && (applies(it) || entries[it.key] || isAdvised(it.key)),
  );
}

function suitsBake({ makes }: Field<string>, entries: Entries): boolean {
  return !makes || makes === (entries.grid ? 'grid' : 'mesh');
}

export function entriesOf({ scene, ...file }: FileSettings): Entries {
  const given: Record<string, unknown> = { ...file, ...scene };
  const spell = (value: unknown) => (value === true ? 'true' : ((value ?? '') as string | number));
  return Object.fromEntries(FIELDS.map(({ key }) => [key, spell(given[key])]));
}

export function settingsOf(entries: Entries): FileSettings {
  const given = (fields: Field<string>[]) =>
    fields
      .filter((it) => entries[it.key] !== '' && suitsBake(it, entries))
      .map(
        ({ key, options }) =>
          [key, options && entries[key] === 'true' ? true : entries[key]] as const,
      );
  const scene = given(BAKE_FIELDS);
  const file: FileSettings = Object.fromEntries(given(FILE_FIELDS));
  return scene.length > 0 ? { ...file, scene: Object.fromEntries(scene) } : file;
}
