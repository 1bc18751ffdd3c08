<!-- A number within a range. Anything else is refused with the browser's own message. -->
<script setup lang="ts">
defineProps<{ value: number | undefined; min: number; max: number }>();
const emit = defineEmits<{ accept: [value: number] }>();

function commit(event: Event): void {
  const input = event.target as HTMLInputElement;
  if (input.reportValidity()) emit('accept', input.valueAsNumber);
}
</script>

<template>
  <input type="number" step="any" required :value :min :max @change="commit" />
</template>

<style scoped>
input[type='number'] {
  flex: none;
  width: 4rem;
  height: 1.625rem;
  padding-right: 0.125rem;
}
</style>
