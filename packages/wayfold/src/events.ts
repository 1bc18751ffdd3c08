// Events, from the three strings each that cross from wasm.

import type { CrowdEvent, MotionEvent } from './types.js';

export function readEvents(words: string[]): CrowdEvent[] {
  const events: CrowdEvent[] = [];
  for (let at = 0; at < words.length; at += 3) {
    const [agent, event, detail] = words.slice(at, at + 3) as [
      string,
      MotionEvent['event'],
      string,
    ];
    if (event === 'stop') events.push({ agent, event, stop: Number(detail) });
    else if (event === 'arrived' || event === 'quarry_lost') events.push({ agent, event });
    else events.push({ agent, event, [event.startsWith('link') ? 'link' : 'order']: detail });
  }
  return events;
}
