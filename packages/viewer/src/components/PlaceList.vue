<!-- Numbered places that can be changed and removed, and a field that adds one. -->
<script setup lang="ts">
import type { Place } from 'wayfold';
import { hintFor, readPlace, spellPlace } from '../maps/places.js';
import { map } from '../state/map.js';
import { sentence } from '../words.js';
import IconButton from './IconButton.vue';
import TextField from './TextField.vue';

defineProps<{ noun: string }>();
const places = defineModel<Place[]>({ required: true });

function set(at: number, text: string): void {
  const place = readPlace(map.value, text);
  places.value = places.value.toSpliced(at, 1, ...(place === undefined ? [] : [place]));
}
</script>

<template>
  <!-- The rows are made anew when one goes, or a click on its button would reach the next. -->
  <TextField
    v-for="(place, at) in places"
    :key="`${at} of ${places.length}`"
    :label="`${sentence(noun)} ${at + 1}`"
    :value="spellPlace(place)"
    :accept="(text) => set(at, text)"
  >
    <IconButton
      class="quiet"
      icon="close"
      :label="`Remove ${noun} ${at + 1}`"
      @click="set(at, '')"
    />
  </TextField>
  <TextField
    :label="`Add ${noun}`"
    :placeholder="hintFor(map)"
    :accept="(text) => set(places.length, text)"
  />
</template>
