// What the build tells a page about itself.

import type { Boot } from "./python/interpreter.ts";

/** Some packs, and the Python that brings what they hold into use. */
export type Stage = { name: string; packs: string[]; imports: string[]; rehearsal: string[] };

export type Runtime = {
  boot: Boot;
  worker: string;
  plan: string;
  /** In the order that the lesson needs them. Python cannot start without the first. */
  stages: Stage[];
  sizes: Record<string, number>;
};

export type Config = {
  course: { id: string | null; title: string; cells: string[]; pages: string[] };
  /** Under `serve`, where nothing may be kept for offline use. */
  preview: boolean;
  lesson?: { runtime: Runtime; editor: string; names: string[] };
};

export const config: Config = JSON.parse(document.getElementById("config")!.textContent);
export const root = new URL(".", location.href);
export const asset = (name: string) => new URL(`assets/${name}`, root).href;
