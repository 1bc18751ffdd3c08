<!-- The shape of the agent, on the one map. -->
<script setup lang="ts">
import { computed } from 'vue';
import { COLORS, css } from '../palette.js';
import { map } from '../state/map.js';
import { PRESETS, limits, shape, wanted, within, type Limit } from '../state/shape.js';
import { metres, sentence } from '../words.js';
import ChoiceGroup from './ChoiceGroup.vue';
import PanelSection from './PanelSection.vue';

/** Fitting a map of more polygons or cells to a shape is too slow to follow a drag. */
const MOST_FOLLOWED = 4000;

const options = Object.keys(PRESETS).map((name) => ({ value: name, name }));
const preset = computed({
  get: () => {
    const own = JSON.stringify(shape.value);
    return Object.entries(PRESETS).find(([, it]) => JSON.stringify(within(it)) === own)?.[0];
  },
  set: (name = '') => (wanted.value = PRESETS[name] ?? {}),
});

function spell({ key, own }: Limit): string {
  const value = shape.value[key] ?? own;
  return key === 'slope' ? `${value}°` : metres(value);
}

function slide({ key }: Limit, { type, target }: Event): void {
  const follows = (map.value?.geometry.islands.length ?? 0) <= MOST_FOLLOWED;
  if (follows !== (type === 'input')) return;
  wanted.value = { ...shape.value, [key]: (target as HTMLInputElement).valueAsNumber };
}
</script>

<template>
  <PanelSection v-if="limits.length > 0" title="Agent">
    <ChoiceGroup v-if="map?.report.bake" v-model="preset" label="Agent" :options />
    <div v-for="limit in limits" :key="limit.key" class="field">
      <label :for="`shape-${limit.key}`">{{ sentence(limit.key) }}</label>
      <div class="row">
        <input
          :id="`shape-${limit.key}`"
          class="grow"
          type="range"
          :min="limit.min"
          :max="limit.max"
          :step="limit.step"
          :value="shape[limit.key] ?? limit.own"
          :aria-valuetext="spell(limit)"
          @input="slide(limit, $event)"
          @change="slide(limit, $event)"
        />
        <span class="value">{{ spell(limit) }}</span>
      </div>
    </div>
    <p v-if="Object.keys(shape).length > 0" class="row muted">
      <i class="swatch" :style="{ background: css(COLORS.barred) }" /> Ground that it cannot use
    </p>
  </PanelSection>
</template>

<style scoped>
.value {
  min-width: 3rem;
  text-align: right;
}
</style>
