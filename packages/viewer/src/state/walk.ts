// The character: it follows the route, and takes another when the world changes.

import { computed, ref, shallowRef, watch } from 'vue';
import type { Followable, Follower, FoundRoute, Place, Point } from 'wayfold';
import { cut, distance, lengthOf } from '../maps/polyline.js';
import { map, onReset, revision } from './map.js';
import { plan, solve, unlessRefused, type Outcome } from './plan.js';
import { choices, filter, query } from './query.js';

/** A route that is still open is given up only for one that is shorter by this many units. */
const WORTH_CHANGING = 0.75;

/** In units of the layout a second. */
export const pace = ref(3);
export const speed = computed(() => pace.value * (map.value?.layout.unit ?? 1));
export const phase = ref<'ready' | 'walking' | 'paused' | 'arrived'>('ready');
export const replans = ref(0);
/** The outcome that the character acts on, while it is under way. */
export const course = shallowRef<Outcome>();
/** Where it has been, and what it has still to walk. */
export const track = shallowRef<{ behind: Point[]; ahead: Point[]; heading: Point }>();

let leg: { follower: Follower; points: Point[]; before: Point[] } | undefined;
let stops: Place[] = [];
/** No route can start in the middle of a link, so a change to the world waits for its end. */
let [isOnLink, isOutdated] = [false, false];

export const isUnderWay = computed(() => phase.value === 'walking' || phase.value === 'paused');
export const isBlocked = computed(() => isUnderWay.value && !found(course.value));
export const canWalk = computed(() => Boolean(found(plan.value)?.points.length));
export const walked = computed(() => lengthOf(track.value?.behind ?? []));

export function found(outcome: Outcome | undefined): FoundRoute | undefined {
  return outcome?.route?.status === 'complete' ? outcome.route : undefined;
}

export function walkOrPause(): void {
  if (isUnderWay.value) {
    phase.value = phase.value === 'walking' ? 'paused' : 'walking';
    return;
  }
  const route = found(plan.value);
  if (!route) return;
  goBack();
  [stops, course.value, phase.value] = [[...choices.stops], plan.value, 'walking'];
  follow(route);
}

export function goBack(): void {
  leg?.follower.dispose();
  leg = course.value = track.value = undefined;
  isOnLink = isOutdated = false;
  [phase.value, replans.value] = ['ready', 0];
}

export function advanceWalk(seconds: number): void {
  if (phase.value !== 'walking' || !leg || isBlocked.value) return;
  leg.follower.setPace({ speed: speed.value });
  for (const { event } of leg.follower.advance(seconds)) {
    if (event === 'stop') stops.shift();
    if (event === 'link_entered' || event === 'link_left') isOnLink = event === 'link_entered';
  }
  publish();
  if (leg.follower.arrived) [phase.value, course.value] = ['arrived', undefined];
  if (isOutdated) replan();
}

function follow(route: Followable): void {
  if (!map.value) return;
  leg?.follower.dispose();
  const follower = map.value.world.follow(route, { look_ahead: 0.5 * map.value.layout.unit });
  leg = { follower, points: route.points, before: track.value?.behind ?? [] };
  publish();
}

function publish(): void {
  if (!leg) return;
  const [behind, ahead] = cut(leg.points, leg.follower.distance);
  track.value = { behind: [...leg.before, ...behind], ahead, heading: leg.follower.heading };
}

function replan(): void {
  isOutdated = isOnLink;
  if (isOnLink) return;
  const ahead = track.value?.ahead ?? [];
  const [here] = ahead;
  if (!isUnderWay.value || !map.value || !query.value || !here) return;
  const { world, layout } = map.value;
  const outcome = solve(world, { ...query.value, from: here, via: [...stops] });
  const route = found(outcome);
  const isNoBetter = !route || route.length > lengthOf(ahead) - WORTH_CHANGING * layout.unit;
  const isOpen = () => unlessRefused(() => world.checkPath(ahead, filter.value).open);
  if (isNoBetter && !isBlocked.value && isOpen()) return;
  course.value = outcome;
  if (!route) return;
  replans.value++;
  follow(beginningAt(here, route));
}

/** A route on a grid begins at the centre of a cell, to which the character has to walk. */
function beginningAt(here: Point, route: FoundRoute): Followable {
  const [first = here, second = first] = route.points;
  const detour = distance(first, here) + distance(here, second) - distance(first, second);
  if (detour < 1e-6) return { ...route, points: route.points.with(0, here) };
  return {
    ...route,
    points: [here, ...route.points],
    stops: route.stops?.map((at) => at + 1),
    pivots: route.pivots?.map((at) => at + 1),
    links: route.links?.map((link) => ({ ...link, point: link.point + 1 })),
  };
}

watch(revision, replan);
watch(choices, goBack, { flush: 'sync' });
onReset(goBack);
