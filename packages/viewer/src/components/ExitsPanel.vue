<!-- The exits, the distance to the nearest, and sending the crowd out by them. -->
<script setup lang="ts">
import { computed } from 'vue';
import { COLORS, DISTANCES, css } from '../palette.js';
import { callBack, evacuate, evacuation, members } from '../state/crowd.js';
import { exits, field, showsDistances } from '../state/exits.js';
import { map } from '../state/map.js';
import { duration, figure } from '../words.js';
import FactList from './FactList.vue';
import PanelSection from './PanelSection.vue';
import PlaceList from './PlaceList.vue';

const SCALE = `linear-gradient(to right, ${DISTANCES.map(css).join()})`;

const facts = computed(() => {
  const { gone = 0, seconds = 0 } = evacuation.value ?? {};
  return { Out: `${gone} of ${gone + members.value.length}`, After: gone > 0 && duration(seconds) };
});
</script>

<template>
  <PanelSection v-if="map" title="Exits">
    <label class="row">
      <input v-model="showsDistances" type="checkbox" /> Show the distance to the nearest
    </label>
    <template v-if="showsDistances">
      <template v-if="field">
        <p class="row">0 <i class="grow scale" :style="{ background: SCALE }" /></p>
        <FactList :facts="{ 'Farthest, by cost': figure(field.farthest, 1) }" />
        <p v-if="field.distances.includes(null)" class="row muted">
          <i class="swatch" :style="{ background: css(COLORS.trail) }" /> No way out
        </p>
      </template>
      <p v-else class="muted">Add an exit that is on the map.</p>
      <PlaceList v-model="exits" noun="exit" />
      <template v-if="evacuation">
        <FactList :facts />
        <button @click="callBack">Call the crowd back</button>
      </template>
      <button
        v-else-if="field && map.geometry.kind !== 'graph'"
        :disabled="members.length === 0"
        @click="evacuate"
      >
        {{ members.length > 0 ? 'Send the crowd out' : 'Add a crowd, to send it out' }}
      </button>
    </template>
  </PanelSection>
</template>

<style scoped>
.scale {
  height: 0.5rem;
  border-radius: 4px;
}
</style>
