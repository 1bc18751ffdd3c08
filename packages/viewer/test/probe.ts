// What the tests add to the page: a clock that they step, and a view of its figures and saved files.

import type { InstancedMesh, Object3D } from 'three';

/** On the stage, which has the middle of the map's floor at its origin. */
export type Position = [x: number, y: number, z: number];

export interface Frame {
  character?: Position;
  crowd: Position[];
}

export interface Probe {
  /** From now on, time passes only in `advance`. */
  stopTime(): void;
  /** Runs the page's clock, without drawing, and gives what each frame would have shown. */
  advance(seconds: number, framesASecond: number): Promise<Frame[]>;
  /** The next file that the page gives the browser to save. */
  nextFile(): Promise<{ name: string; bytes: number[] }>;
}

declare global {
  interface Window {
    probe: Probe;
  }
}

/** It runs in the page, before the page's own code, so it can use nothing from outside itself. */
export function install(): void {
  const scenes: Object3D[] = [];
  // three.js announces each scene to its developer tools.
  const tools = new EventTarget();
  tools.addEventListener('observe', (event) => {
    const { detail } = event as CustomEvent<Object3D & { isScene?: boolean }>;
    if (detail.isScene) scenes.push(detail);
  });
  const figures = (name: string) => {
    const mesh = scenes.map((it) => it.getObjectByName(name)).find(Boolean) as
      InstancedMesh | undefined;
    const numbers = [...(mesh?.instanceMatrix.array ?? [])];
    return Array.from(
      { length: mesh?.count ?? 0 },
      (_, at) => numbers.slice(16 * at + 12, 16 * at + 15) as Position,
    );
  };

  let [now, lastId] = [0, 0];
  const ticks = new Map<number, FrameRequestCallback>();
  const probe: Probe = {
    stopTime() {
      const request = window.requestAnimationFrame.bind(window);
      // The clock's callback takes the time, and that which draws takes nothing.
      window.requestAnimationFrame = (callback) => {
        if (callback.length === 0) return request(callback);
        ticks.set(--lastId, callback);
        return lastId;
      };
      window.cancelAnimationFrame = (id) => void ticks.delete(id);
    },
    async advance(seconds, framesASecond) {
      const frames: Frame[] = [];
      for (let frame = 0; frame < seconds * framesASecond; frame++) {
        const due = [...ticks.values()];
        ticks.clear();
        now += 1000 / framesASecond;
        due.forEach((tick) => tick(now));
        // Vue brings the scene up to date in a microtask.
        await Promise.resolve();
        frames.push({ character: figures('character')[0], crowd: figures('crowd') });
      }
      return frames;
    },
    async nextFile() {
      const { download, href } = await new Promise<HTMLAnchorElement>((resolve) => {
        HTMLAnchorElement.prototype.click = function () {
          HTMLElement.prototype.click.call(this);
          resolve(this);
        };
      });
      return {
        name: download,
        bytes: [...new Uint8Array(await (await fetch(href)).arrayBuffer())],
      };
    },
  };
  Object.assign(window, { __THREE_DEVTOOLS__: tools, probe });
}
