<!-- Play, step, a slider and stop, for one player. -->
<script setup lang="ts">
import type { Player } from '../state/player.js';
import IconButton from './IconButton.vue';

const props = defineProps<{ player: Player; name: string; disabled: boolean }>();

function seek(event: Event): void {
  props.player.seek((event.target as HTMLInputElement).valueAsNumber);
}
</script>

<template>
  <div class="row">
    <IconButton
      :icon="player.isPlaying ? 'pause' : 'play'"
      :label="`${player.isPlaying ? 'Pause' : 'Play'} ${name}`"
      :disabled
      @click="player.playOrPause"
    />
    <IconButton icon="step" :label="`Step ${name}`" :disabled @click="player.step" />
    <input
      class="grow"
      type="range"
      :aria-label="`Position in ${name}`"
      :max="player.length"
      :value="player.position ?? 0"
      :disabled="disabled || player.length === 0"
      @input="seek"
    />
    <IconButton
      class="quiet"
      icon="close"
      :label="`End ${name}`"
      :disabled="player.position === undefined"
      @click="player.stop"
    />
  </div>
</template>
