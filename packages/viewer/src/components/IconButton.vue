<!-- A button that shows only an icon, and has its name for readers and as a tip. -->
<script setup lang="ts">
import AppIcon from './AppIcon.vue';
import type { IconName } from './icons.js';

defineProps<{ icon: IconName; label: string }>();
</script>

<template>
  <button type="button" :aria-label="label" :title="label"><AppIcon :name="icon" /></button>
</template>

<style scoped>
button {
  padding: 0;
}
</style>
