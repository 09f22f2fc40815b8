// What the page and its worker say to each other.

import type { Answer, Boot } from "./interpreter.ts";

export type ToWorker =
  | { type: "start"; boot: Boot; assets: string; first: string[]; plan: string }
  | { type: "pack"; pack: string; bytes: ArrayBuffer }
  | { type: "call"; request: string };

export type FromWorker =
  | { type: "text"; text: string }
  | { type: "fetching"; pack: string; path: string }
  | { type: "fetched"; pack: string; zipped: Uint8Array<ArrayBuffer> }
  /** `status` is 200 for a file that came damaged, and 0 where nothing came. */
  | { type: "unfetched"; pack: string; status: number }
  | { type: "answer" } & Answer
  | { type: "died"; cause: string };
