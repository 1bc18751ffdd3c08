// The bridges that the user adds and drags. Each is a piece of the level, baked in a Worker.

import { computed, ref } from 'vue';
import type { World } from 'wayfold';
import { rebake } from 'wayfold/bake';
import { pieceOf, type Bridge } from '../maps/bridge.js';
import { toPoint } from '../maps/vectors.js';
import { messageOf, plain } from '../words.js';
import { edit, failure, map, onReset, onRestore, resurvey } from './map.js';
import { halfway } from './route.js';

/** They wait here while the map takes no pieces. */
const all = ref<Bridge[]>([]);
export const bridges = computed(() => (map.value?.world.takesPieces ? all.value : []));

/** The ids of those that the world does not yet have as they are. */
const outdated = new Set<string>();
let baking = Promise.resolve();

onReset(({ source }) => {
  all.value = structuredClone(source.bridges ?? []);
  outdated.clear();
});
onRestore(({ source, world }, carry) => {
  for (const bridge of all.value) bridge.position = carry(bridge.position);
  if (world.takesPieces) [...(source.bridges ?? []), ...all.value].forEach(({ id }) => update(id));
});

export function addBridge(): void {
  if (!map.value) return;
  const { layout, bounds } = map.value;
  const position = layout.round(halfway() ?? toPoint(bounds.min.clone().lerp(bounds.max, 0.5)));
  const numbers = all.value.map(({ id }) => Number(id.split(' ')[1]));
  const id = map.value.freeId('Bridge', Math.max(0, ...numbers) + 1);
  all.value.push({ id, position, isTurned: false });
  update(id);
}

export function changeBridge(bridge: Bridge, change: Partial<Omit<Bridge, 'id'>>): void {
  update(Object.assign(bridge, change).id);
}

export function removeBridge({ id }: Bridge): void {
  all.value = all.value.filter((it) => it.id !== id);
  update(id);
}

/** Resolves once the world has every bridge where it is drawn. */
export function bridgesBaked(): Promise<void> {
  return baking;
}

/** A drag moves a bridge more often than it can be baked, so each bake takes the latest places. */
function update(id: string): void {
  outdated.add(id);
  baking = baking.then(() => map.value && bakeOutdated(map.value.world));
}

async function bakeOutdated(world: World): Promise<void> {
  const edits = [...outdated].flatMap((id): Parameters<typeof rebake>[1] => {
    const bridge = all.value.find((it) => it.id === id);
    if (bridge) return [{ put_piece: pieceOf(bridge, world.up) }];
    return world.hasPiece(id) ? [{ remove_piece: id }] : [];
  });
  outdated.clear();
  if (edits.length === 0) return;
  try {
    await rebake(world, edits);
    if (map.value?.world === world) edit(resurvey);
  } catch (error) {
    if (map.value?.world === world) failure.value = plain(messageOf(error));
  }
}
