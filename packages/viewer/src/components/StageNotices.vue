<!-- The progress of the map that is being made, or why it could not be. It is in view however the page is scrolled. -->
<script setup lang="ts">
import { cancel, failure, progress } from '../state/map.js';
import IconButton from './IconButton.vue';
</script>

<template>
  <div v-if="progress" class="card row">
    <label class="stack grow">
      <span>{{ progress.task }}</span>
      <progress :value="progress.share" />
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
  position: fixed;
  inset: 7rem 0 auto;
  z-index: 2;
  gap: 1rem;
  width: fit-content;
  min-width: min(20rem, 100% - 1.5rem);
  max-width: min(34rem, 100% - 1.5rem);
  margin: auto;
  box-shadow: 0 4px 18px #0008;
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
