<!-- Names with their values. One without a value is left out. -->
<script setup lang="ts">
import { computed } from 'vue';

const props = defineProps<{ facts: Record<string, string | false | null | undefined> }>();
const known = computed(() => Object.entries(props.facts).filter(([, value]) => value));
</script>

<template>
  <dl>
    <div v-for="[name, value] in known" :key="name">
      <dt class="muted">{{ name }}</dt>
      <dd>{{ value }}</dd>
    </div>
  </dl>
</template>

<style scoped>
div {
  display: flex;
  justify-content: space-between;
  gap: 0.75rem;
  padding: 0.0625rem 0;
}
dt {
  flex: none;
}
dd {
  text-align: right;
}
</style>
