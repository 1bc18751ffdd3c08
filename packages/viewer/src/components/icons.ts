// Icons, as SVG paths in a square of 16.

export const ICONS = {
  play: 'M5 3v10l8-5z',
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  step: 'M4 3.5v9L10 8zM12.5 3.5v9',
  back: 'M3 8a5 5 0 1 0 1.7-3.7L3 6M3 2.8V6h3.2',
  close: 'M4 4l8 8M12 4l-8 8',
  add: 'M8 3v10M3 8h10',
  open: 'M2 12.5v-9h4l1.5 2H14v7z',
  save: 'M8 2.5v7.5M5 7l3 3 3-3M3 13h10',
  fit: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10',
  compare: 'M2.5 3h4v10h-4zM9.5 3h4v10h-4z',
  start: 'M8 3a5 5 0 1 0 0 10A5 5 0 0 0 8 3M8 7.5v1',
  goal: 'M4 14V2.5h8.5l-2 3 2 3H4',
  stop: 'M8 5.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5M1.5 8h4M10.5 8h4',
  obstacle: 'M8 2l5.5 3v6L8 14l-5.5-3V5zM2.5 5L8 8l5.5-3M8 8v6',
  paint: 'M2.5 13.5l1-4 7-7 3 3-7 7zM3.5 9.5l3 3',
  lane: 'M2 4.5h12v4H2zM4.5 8.5v5M11.5 8.5v5M6 8.5l3-4',
  exit: 'M9 2.5H3v11h6M7 8h7M11.5 5.5L14 8l-2.5 2.5',
};

export type IconName = keyof typeof ICONS;
