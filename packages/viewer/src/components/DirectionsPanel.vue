<!-- The route, told as to a person. -->
<script setup lang="ts">
import type { Direction } from 'wayfold';
import { route } from '../state/route.js';
import { duration, sentence } from '../words.js';
import PanelSection from './PanelSection.vue';

/** The engine counts stops from 0, and the page from 1. */
function wordsOf({ text, stop }: Direction): string {
  return stop === undefined ? sentence(text) : `Call at stop ${stop + 1}`;
}
</script>

<template>
  <PanelSection v-if="route?.directions" title="Directions">
    <ol class="listing" aria-label="Steps" tabindex="0">
      <li v-for="(step, at) in route.directions" :key="at">{{ wordsOf(step) }}</li>
    </ol>
    <p class="muted">{{ duration(route.time ?? 0) }} at a walk</p>
  </PanelSection>
</template>

<style scoped>
ol {
  max-height: 11rem;
  padding-left: 1.625rem;
  list-style: decimal;
}
li::marker {
  color: var(--muted);
}
</style>
