<!-- The ends, the stops and the options of the route. -->
<script setup lang="ts">
import { computed } from 'vue';
import type { Place } from 'wayfold';
import { readPlace, spellPlace } from '../maps/places.js';
import { map } from '../state/map.js';
import { algorithm, algorithms, choices, type Directions } from '../state/query.js';
import { ALGORITHM_NAMES } from '../words.js';
import ChoiceGroup from './ChoiceGroup.vue';
import IconButton from './IconButton.vue';
import PanelSection from './PanelSection.vue';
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
const placeholder = computed(() => (kind.value === 'graph' ? 'Node id' : 'x, y, z'));

/** Empty text is no place. */
function read(text: string): Place | undefined {
  return map.value && text.trim() ? readPlace(map.value, text) : undefined;
}

function setStop(at: number, text: string): void {
  const place = read(text);
  choices.stops = choices.stops.toSpliced(at, 1, ...(place === undefined ? [] : [place]));
}
</script>

<template>
  <PanelSection title="Route">
    <TextField
      label="Start"
      :placeholder
      :value="spellPlace(choices.start)"
      :accept="(text) => (choices.start = read(text))"
    />
    <!-- The rows are made anew when one goes, or a click on its button would reach the next. -->
    <TextField
      v-for="(stop, at) in choices.stops"
      :key="`${at} of ${choices.stops.length}`"
      :label="`Stop ${at + 1}`"
      :value="spellPlace(stop)"
      :accept="(text) => setStop(at, text)"
    >
      <IconButton
        class="quiet"
        icon="close"
        :label="`Remove stop ${at + 1}`"
        @click="setStop(at, '')"
      />
    </TextField>
    <TextField
      label="Goal"
      :placeholder
      :value="spellPlace(choices.goal)"
      :accept="(text) => (choices.goal = read(text))"
    />
    <TextField
      label="Add stop"
      :placeholder
      :accept="(text) => setStop(choices.stops.length, text)"
    />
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
      <span>Shape</span>
      <ChoiceGroup v-model="choices.smooth" label="Shape" :options="SHAPES" />
    </div>
  </PanelSection>
</template>
