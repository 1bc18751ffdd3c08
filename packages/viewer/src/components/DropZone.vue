<!-- Opens the files that are dropped anywhere on the page. -->
<script setup lang="ts">
import { ref } from 'vue';
import { openFiles } from '../state/map.js';

const isOver = ref(false);

window.addEventListener('dragover', (event) => {
  isOver.value = event.dataTransfer?.types.includes('Files') ?? false;
  if (isOver.value) event.preventDefault();
});
window.addEventListener('dragleave', (event) => {
  if (!event.relatedTarget) isOver.value = false;
});
window.addEventListener('drop', (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length > 0) event.preventDefault();
  isOver.value = false;
  openFiles(files);
});
</script>

<template>
  <div v-if="isOver">Drop a map or a scene, with the files that it names</div>
</template>

<style scoped>
div {
  position: fixed;
  inset: 0.75rem;
  z-index: 2;
  display: grid;
  place-items: center;
  padding: 2rem;
  border: 2px dashed var(--accent);
  border-radius: 1rem;
  background: #0d111ae6;
  font-size: 1.25rem;
  text-align: center;
  pointer-events: none;
}
</style>
