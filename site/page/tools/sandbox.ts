// The site's Python under Deno, for the build and for regrading: a line of JSON in, a line out.
// It may read the folders that hold its packs, and has no other permission.

import { Buffer } from "node:buffer";
import { gunzipSync } from "node:zlib";
import { type Boot, start } from "../python/interpreter.ts";
import { lines, send } from "./lines.ts";

const { readFileSync } = Deno;
const settings: { boot: Boot; paths: Record<string, string> } = JSON.parse(
  (await lines.next()).value!,
);

const packs = new Map<string, Uint8Array<ArrayBuffer>>();
function load(pack: string): Uint8Array<ArrayBuffer> {
  if (!packs.has(pack)) {
    const bytes = readFileSync(settings.paths[pack]);
    packs.set(pack, pack.endsWith(".pack") ? new Uint8Array(gunzipSync(bytes)) : bytes);
  }
  return packs.get(pack)!;
}

// Pass for a browser's worker, so that Pyodide takes the paths that it takes for a student.
for (const name of ["Deno", "process", "Worker", "prompt"]) {
  Reflect.deleteProperty(globalThis, name);
}
Object.defineProperty(globalThis, "location", { value: new URL("memory://sandbox/") });
Object.assign(globalThis, { WorkerGlobalScope: Object });

const read = new Map<string, string>();
const call = await start(
  settings.boot,
  (pack) => Promise.resolve(load(pack)),
  (pack, path) => (read.set(path, pack), load(pack)),
  Promise.resolve(),
);

for await (const request of lines) {
  const { reply, pixels } = call(request);
  send({ reply, pixels: pixels && Buffer.from(pixels).toString("base64"), read: [...read] });
  read.clear();
}
