// How the map is looked at.

import { computed, ref } from 'vue';
import { rangeOf } from '../maps/storeys.js';
import { map, onReset, onRestore } from './map.js';
import { reason } from './route.js';

export type ViewPoint = 'orbit' | 'top';

export const viewPoint = ref<ViewPoint>('orbit');
/** The only storey that is shown, if not all are. */
export const storey = ref<number>();
export const colorBy = ref<'area' | 'island'>('area');
export const showsSeams = ref(false);
export const showsScenery = ref(true);
export const showsNames = ref(true);

onReset(() => ([storey.value, showsScenery.value] = [undefined, true]));
onRestore(({ storeys }) => {
  if (storeys.length < 2 || (storey.value ?? 0) >= storeys.length) storey.value = undefined;
});

/** The heights on the stage between which things are shown. */
export const heights = computed(() => rangeOf(map.value?.storeys ?? [], storey.value));

/** Islands are shown by themselves when they are why there is no route. */
export const showsIslands = computed(
  () => colorBy.value === 'island' || reason.value?.code === 'disconnected',
);
