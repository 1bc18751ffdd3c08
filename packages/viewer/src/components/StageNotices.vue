<!-- The progress of the map that is being made, or why it could not be. -->
<script setup lang="ts">
import { cancel, failure, progress, recipe } from '../state/map.js';
import IconButton from './IconButton.vue';
</script>

<template>
  <div v-if="progress !== undefined" class="card row">
    <label class="stack grow">
      <span>{{ progress > 0 ? 'Baking' : 'Opening' }} {{ recipe?.source.name }}</span>
      <progress :value="progress" />
    </label>
    <button @click="cancel">Cancel</button>
  </div>
  <div v-else-if="failure" class="card row failure">
    <p class="grow" role="alert">{{ failure }}</p>
    <IconButton class="quiet" icon="close" label="Dismiss" @click="cancel" />
  </div>
</template>

<style scoped>
.card {
  gap: 1rem;
  min-width: min(20rem, 100%);
  max-width: min(34rem, 100%);
  padding: 0.625rem 0.625rem 0.625rem 1rem;
}
.failure {
  border-color: #e5304c;
  background: #2a121a;
}
p {
  max-height: 12rem;
  overflow-y: auto;
  white-space: pre-line;
}
progress {
  width: 100%;
  accent-color: var(--accent);
}
</style>
