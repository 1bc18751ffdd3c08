<!-- A part of a side panel, which folds away. -->
<script setup lang="ts">
defineProps<{ title: string }>();
</script>

<template>
  <section :aria-label="title">
    <details open>
      <summary>
        <h2>{{ title }}</h2>
      </summary>
      <div class="stack body"><slot /></div>
    </details>
  </section>
</template>

<style scoped>
section {
  position: relative;
  border-bottom: 1px solid var(--rule);
}
summary {
  display: flex;
  align-items: center;
  justify-content: space-between;
  padding: 0.75rem 1rem 0.625rem;
  outline-offset: -3px;
  cursor: pointer;
}
summary::after {
  content: '';
  width: 0.375rem;
  height: 0.375rem;
  border: solid var(--muted);
  border-width: 0 1.5px 1.5px 0;
  rotate: -45deg;
}
[open] > summary::after {
  rotate: 45deg;
}
h2 {
  font-size: 0.875rem;
  font-weight: 620;
}
.body {
  padding: 0 1rem 1rem;
}
</style>
