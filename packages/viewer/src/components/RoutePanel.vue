<!-- The ends, the stops and the options of the route. -->
<script setup lang="ts">
import { computed } from 'vue';
import { hintFor, readPlace, spellPlace } from '../maps/places.js';
import { map } from '../state/map.js';
import { algorithm, algorithms, choices, type Directions } from '../state/query.js';
import { ALGORITHM_NAMES } from '../words.js';
import ChoiceGroup from './ChoiceGroup.vue';
import PanelSection from './PanelSection.vue';
import PlaceList from './PlaceList.vue';
import TextField from './TextField.vue';

const DIRECTIONS: { value: Directions; name: string }[] = [
  { value: 'four', name: 'Four' },
  { value: 'eight', name: 'Eight' },
  { value: 'any', name: 'Any' },
];
const SHAPES = [
  { value: false, name: 'Raw' },
  { value: true, name: 'Smoothed' },
];
const LOADS = [
  { value: false, name: 'Unloaded' },
  { value: true, name: 'Loaded' },
];

const kind = computed(() => map.value?.geometry.kind);
const placeholder = computed(() => hintFor(map.value));
const read = (text: string) => readPlace(map.value, text);
</script>

<template>
  <PanelSection title="Route">
    <TextField
      label="Start"
      :placeholder
      :value="spellPlace(choices.start)"
      :accept="(text) => (choices.start = read(text))"
    />
    <TextField
      label="Goal"
      :placeholder
      :value="spellPlace(choices.goal)"
      :accept="(text) => (choices.goal = read(text))"
    />
    <PlaceList v-model="choices.stops" noun="stop" />
    <div class="field">
      <label for="algorithm">Algorithm</label>
      <select id="algorithm" v-model="algorithm">
        <option v-for="it in algorithms" :key="it" :value="it">{{ ALGORITHM_NAMES[it] }}</option>
      </select>
    </div>
    <div v-if="kind === 'grid'" class="field">
      <span>Directions</span>
      <ChoiceGroup v-model="choices.directions" label="Directions" :options="DIRECTIONS" />
    </div>
    <div v-if="map?.hasLoadRestrictions" class="field">
      <span>Vehicle</span>
      <ChoiceGroup v-model="choices.loaded" label="Vehicle" :options="LOADS" />
    </div>
    <div v-if="map?.hasPositions" class="field">
      <span>Line</span>
      <ChoiceGroup v-model="choices.smooth" label="Line" :options="SHAPES" />
    </div>
  </PanelSection>
</template>
