<!-- Why there is no route, if there is none. -->
<script setup lang="ts">
import { fault } from '../state/fault.js';
</script>

<template>
  <p v-if="fault" role="note">
    <strong>{{ fault.title }}</strong> {{ fault.message }}
  </p>
</template>

<style scoped>
p {
  padding: 0.5rem 0.75rem;
  border: 1px solid #e5304c;
  border-radius: 9px;
  background: #2a121af2;
  font-size: 0.75rem;
}
strong {
  display: block;
  color: var(--bad);
  font-size: 0.8125rem;
}
</style>
