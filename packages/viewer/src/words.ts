// Numbers, names and errors, as people read them.

import type { Algorithm } from 'wayfold';

export const ALGORITHM_NAMES: Record<Algorithm, string> = {
  auto: 'Automatic',
  astar: 'A*',
  dijkstra: 'Dijkstra',
  jps: 'Jump point search',
  bfs: 'Breadth first',
  dfs: 'Depth first',
  polyanya: 'Polyanya',
  funnel: 'A* and funnel',
};

/** By their number of decimals. */
const FORMATS: Intl.NumberFormat[] = [];

export function figure(value: number, digits = 0): string {
  const format = (FORMATS[digits] ??= new Intl.NumberFormat('en', {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: 'negative',
  }));
  return format.format(value);
}

export function metres(value: number): string {
  return `${figure(value, 2)} m`;
}

export function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function duration(seconds: number): string {
  const whole = Math.round(seconds);
  return whole < 60 ? `${whole} s` : `${figure(Math.floor(whole / 60))} min ${whole % 60} s`;
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The engine's words, with quotation marks for its backticks. What it quotes from a file stays as it is. */
export function plain(text: string): string {
  return text.replace(/"(?:[^"\\]|\\.)*"|`([^`]*)`/g, (all, code?: string) =>
    code === undefined ? all : `“${code}”`,
  );
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
