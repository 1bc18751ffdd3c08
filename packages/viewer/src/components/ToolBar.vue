<!-- Chooses what a click on the map does. -->
<script setup lang="ts">
import { computed } from 'vue';
import { tool, tools } from '../state/tools.js';
import { sentence } from '../words.js';
import ChoiceGroup from './ChoiceGroup.vue';

const options = computed(() =>
  tools.value.map((it) => ({ value: it, name: sentence(it), icon: it })),
);
</script>

<template>
  <div class="card row">
    <span class="muted" aria-hidden="true">Click sets</span>
    <ChoiceGroup v-model="tool" label="Click sets" :options />
  </div>
</template>

<style scoped>
span {
  padding: 0 0.125rem 0 0.5rem;
  white-space: nowrap;
}
@container (max-width: 52rem) {
  span {
    display: none;
  }
}
</style>
