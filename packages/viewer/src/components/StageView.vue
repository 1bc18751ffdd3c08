<!-- The canvas, and all that floats over it. -->
<script setup lang="ts">
import { onMounted, ref, useTemplateRef } from 'vue';
import { startScene } from '../scene/index.js';
import { messageOf } from '../words.js';
import NodeNames from './NodeNames.vue';
import StageLabels from './StageLabels.vue';
import ToolBar from './ToolBar.vue';
import ViewBar from './ViewBar.vue';
import WalkBar from './WalkBar.vue';

const canvas = useTemplateRef('canvas');
const problem = ref<string>();

onMounted(() => {
  try {
    if (canvas.value) startScene(canvas.value);
  } catch (error) {
    problem.value = messageOf(error);
  }
});
</script>

<template>
  <main>
    <canvas
      ref="canvas"
      tabindex="0"
      role="application"
      aria-label="The map. Arrow keys move it, and turn it with Shift. Plus and minus zoom."
    />
    <NodeNames />
    <StageLabels />
    <div class="overlay">
      <div class="top"><ToolBar /><ViewBar /></div>
      <p v-if="problem" class="card bad" role="alert">
        The map cannot be drawn without WebGL: {{ problem }}
      </p>
      <WalkBar class="bottom" />
    </div>
  </main>
</template>

<style scoped>
main {
  position: relative;
  overflow: hidden;
  background: radial-gradient(120% 100% at 50% 42%, #2a3550 0, #1b2336 55%, #141a29 100%);
  container-type: inline-size;
}
canvas,
.overlay {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
}
canvas {
  outline-offset: -2px;
  cursor: crosshair;
}
.overlay {
  display: flex;
  flex-direction: column;
  align-items: center;
  gap: 0.5rem;
  padding: 0.75rem;
  pointer-events: none;
}
.top {
  display: flex;
  flex-wrap: wrap;
  align-items: start;
  justify-content: space-between;
  gap: 0.375rem;
  width: 100%;
}
.bottom {
  margin-top: auto;
}
</style>
