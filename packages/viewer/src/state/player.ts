// Plays, pauses and steps through anything that has a number of steps.

import { computed, reactive, ref } from 'vue';

const SECONDS_FOR_ALL = 5;
const LEAST_STEPS_A_SECOND = 4;

/** `length` gives the number of steps, and `prepare` is called before the first is shown. */
export function createPlayer(length: () => number, prepare: () => void) {
  /** It has none while it is off. */
  const time = ref<number>();
  const isPlaying = ref(false);
  const position = computed(() =>
    time.value === undefined ? undefined : Math.min(Math.floor(time.value), length()),
  );

  function seek(step: number): void {
    if (time.value === undefined) prepare();
    [time.value, isPlaying.value] = [Math.max(0, Math.min(step, length())), false];
  }

  return reactive({
    position,
    isPlaying,
    length: computed(length),
    seek,
    step: () => seek((position.value ?? 0) + 1),
    playOrPause: () => {
      if (position.value === undefined || position.value === length()) seek(0);
      isPlaying.value = !isPlaying.value;
    },
    stop: () => {
      [time.value, isPlaying.value] = [undefined, false];
    },
    advance: (seconds: number) => {
      if (!isPlaying.value || time.value === undefined) return;
      time.value += seconds * Math.max(LEAST_STEPS_A_SECOND, length() / SECONDS_FOR_ALL);
      if (time.value >= length()) seek(length());
    },
  });
}

export type Player = ReturnType<typeof createPlayer>;
