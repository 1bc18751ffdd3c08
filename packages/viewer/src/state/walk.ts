// The character: an agent of the world's crowd. The engine routes and moves it, and this only watches.

import { computed, ref, shallowRef, watch } from 'vue';
import type { AgentSettings, CrowdEvent, FoundRoute, Point, Query, Reason, Task } from 'wayfold';
import { clearanceOn, radiusOn } from '../maps/bodies.js';
import type { OpenMap } from '../maps/open-map.js';
import { distance, lengthOf } from '../maps/polyline.js';
import { toPoint, vectorAt } from '../maps/vectors.js';
import { edit, map, onReset, onRestore } from './map.js';
import { found, plan, solve } from './plan.js';
import { choices, current, query } from './query.js';
import { shape, wanted } from './shape.js';

export const CHARACTER = 'character';
/** An agent plans the best route, so it has to be given the route of one of these. */
const WAYWARD = ['bfs', 'dfs', 'funnel'];
/** The trail gets a point for each so many units. */
const TRAIL_STEP = 0.2;

/** In units of the layout a second. */
export const pace = ref(3);
export const speed = computed(() => pace.value * (map.value?.layout.unit ?? 1));
export const phase = ref<'ready' | 'walking' | 'paused' | 'arrived'>('ready');
export const pose = shallowRef<{ position: Point; heading: Point }>();
export const trail = shallowRef<Point[]>([]);
export const walked = ref(0);
/** How often it has taken another way than the one that it had. */
export const replans = ref(0);
/** Why it cannot get to its goal, if it cannot. */
export const hindrance = shallowRef<Reason>();

/** Its route as far as its next stop, and the stops that it has not come to. */
const leg = shallowRef<Point[]>([]);
const stopsLeft = ref(0);
/** The points of that route as it was when the character took it. */
let taken: Set<string> | undefined;

export const isUnderWay = computed(() => phase.value === 'walking' || phase.value === 'paused');
export const canWalk = computed(() => Boolean(found(plan.value)?.points.length));

/**
 * An agent plans from one stop to the next, and a vehicle that is paused has no route at all. So the rest is what
 * it will find as things are.
 */
const onward = computed(() => {
  const stops = choices.stops.slice(choices.stops.length - stopsLeft.value);
  const [from, ...via] = leg.value.length > 0 ? stops : [pose.value?.position, ...stops];
  if (from === undefined || !current.value || !query.value) return [];
  const rest = { ...query.value, from, via: via.filter((it) => it !== undefined) };
  return found(solve(current.value.map.world, rest))?.points ?? [];
});

export const remaining = computed(() => (hindrance.value ? [] : [...leg.value, ...onward.value]));
/** What it has walked and what it has still to walk, if it has a way. */
export const trip = computed(() =>
  remaining.value.length > 0 ? walked.value + lengthOf(remaining.value) : undefined,
);

export function walkOrPause(): void {
  const [open, asked, route] = [map.value, query.value, found(plan.value)];
  if (isUnderWay.value) {
    phase.value = phase.value === 'walking' ? 'paused' : 'walking';
  } else if (open && asked && route) {
    goBack();
    edit(({ crowd }) => {
      const task = taskOf(asked, route);
      crowd.putAgent({ ...settingsOf(open, asked, route), task });
      [phase.value, stopsLeft.value] = ['walking', task.via?.length ?? 0];
      watchCharacter(open, []);
    });
  }
}

function settingsOf(open: OpenMap, asked: Query, { points }: FoundRoute): AgentSettings {
  const own = { id: CHARACTER, position: asked.from, speed: speed.value };
  if (open.geometry.kind === 'graph') {
    return { ...own, radius: radiusOn(open), filter: { loaded: asked.loaded } };
  }
  const [from, to] = [points[0], points[1]].map((it) => it && vectorAt(it, 0));
  const heading = from && to?.sub(from).setComponent(open.layout.axes[2], 0);
  return {
    ...own,
    heading: heading?.length() ? toPoint(heading) : undefined,
    radius: Math.max(radiusOn(open), shape.value.radius ?? 0),
    filter: { radius: clearanceOn(open), ...shape.value, diagonal: asked.diagonal },
    look_ahead: 0.5 * open.layout.unit,
    smooth: asked.smooth,
    priority: 1,
  };
}

function taskOf({ to, via, algorithm = 'auto' }: Query, route: FoundRoute): Task {
  if (WAYWARD.includes(algorithm)) return { route: route.points };
  return via?.length ? { goal: to, via } : { goal: to };
}

export function goBack(): void {
  const crowd = map.value?.world.crowd;
  if (crowd?.state(CHARACTER)) crowd.removeAgent(CHARACTER);
  taken = pose.value = hindrance.value = undefined;
  [phase.value, leg.value, trail.value] = ['ready', [], []];
  walked.value = replans.value = stopsLeft.value = 0;
}

/** To be called after each step of the crowd. */
export function watchCharacter({ world: { crowd }, layout }: OpenMap, events: CrowdEvent[]): void {
  const at = crowd.ids.indexOf(CHARACTER);
  if (at < 0) return;
  const position = toPoint(vectorAt(crowd.positions, at));
  const heading = toPoint(vectorAt(crowd.headings, at));
  const before = pose.value;
  if (!before || distance(before.position, position) + distance(before.heading, heading) > 0) {
    pose.value = { position, heading };
  }
  if (!isUnderWay.value) return;
  walked.value += distance(before?.position ?? position, position);
  const last = trail.value.at(-1);
  if (!last || distance(last, position) > TRAIL_STEP * layout.unit) {
    trail.value = [...trail.value, position];
  }
  for (const { event } of events.filter(({ agent }) => agent === CHARACTER)) {
    if (event === 'stop') [stopsLeft.value, taken] = [stopsLeft.value - 1, undefined];
    if (event === 'arrived') phase.value = 'arrived';
  }
  noteRoute(crowd.route(CHARACTER));
  noteReason(crowd.reason(CHARACTER));
}

function noteRoute(points: Point[]): void {
  if (String(points) !== String(leg.value)) leg.value = points;
  const corners = points.slice(1).map(String);
  if (corners.every((it) => taken?.has(it))) return;
  if (taken) replans.value++;
  taken = new Set(corners);
}

function noteReason(reason: Reason | undefined): void {
  // Others are in its way only for now.
  const lasting = reason?.code === 'crowded' ? undefined : reason;
  if (lasting?.message === hindrance.value?.message) return;
  const stop = stopsLeft.value > 0 ? choices.stops.length - stopsLeft.value : undefined;
  hindrance.value = lasting && { ...lasting, stop };
}

// A pause stops it alone, so it still finds its way round whatever is put there meanwhile.
watch([phase, speed], () => {
  const crowd = map.value?.world.crowd;
  if (!crowd?.state(CHARACTER)) return;
  crowd.directAgent({ id: CHARACTER, speed: phase.value === 'paused' ? 0 : speed.value });
});
watch([choices, wanted], goBack, { flush: 'sync' });
onReset(goBack);
onRestore(goBack);
