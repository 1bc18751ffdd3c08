<!-- A small drawing beside, or in place of, a control's name. -->
<script setup lang="ts">
import { ICONS, type IconName } from './icons.js';

defineProps<{ name: IconName }>();
</script>

<template>
  <svg viewBox="0 0 16 16" width="16" height="16" aria-hidden="true"><path :d="ICONS[name]" /></svg>
</template>

<style scoped>
svg {
  flex: none;
  fill: none;
  stroke: currentcolor;
  stroke-width: 1.5;
  stroke-linecap: round;
  stroke-linejoin: round;
}
</style>
