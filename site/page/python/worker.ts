// Runs Python off the page's thread. The page sends packs ahead; one that it did not foresee is
// fetched here, on the spot, because an import cannot wait for a message.

import { gunzipSync } from "fflate";
import { type Call, caller, start } from "./interpreter.ts";
import type { FromWorker, ToWorker } from "./messages.ts";

const FETCH_LIMIT_MS = 120_000;
const post = postMessage.bind(globalThis) as (message: FromWorker, options?: object) => void;
const packs = new Map<string, Uint8Array<ArrayBuffer>>();
const arrivals = new EventTarget();
let assets: string;
let call: Call;

async function load(pack: string) {
  if (!packs.has(pack)) await new Promise((arrived) => arrivals.addEventListener(pack, arrived));
  return packs.get(pack)!;
}

function read(pack: string, path: string) {
  if (!packs.has(pack)) {
    post({ type: "fetching", pack, path });
    const request = new XMLHttpRequest();
    try {
      request.open("GET", assets + pack, false);
      request.responseType = "arraybuffer";
      request.timeout = FETCH_LIMIT_MS;
      request.send();
      const zipped = new Uint8Array(request.response as ArrayBuffer);
      packs.set(pack, gunzipSync(zipped) as Uint8Array<ArrayBuffer>);
      post({ type: "fetched", pack, zipped });
    } catch (error) {
      post({ type: "unfetched", pack, status: request.status });
      throw error;
    }
  }
  return packs.get(pack)!;
}

function answer(request: string) {
  const { reply, pixels } = call(request, (text) => post({ type: "text", text }));
  post({ type: "answer", reply, pixels }, { transfer: pixels ? [pixels.buffer] : [] });
}

onmessage = async ({ data: message }: MessageEvent<ToWorker>) => {
  try {
    if (message.type === "pack") {
      packs.set(message.pack, new Uint8Array(message.bytes));
      arrivals.dispatchEvent(new Event(message.pack));
    } else if (message.type === "start") {
      assets = message.assets;
      call = caller(await start(message.boot, load, read, Promise.all(message.first.map(load))));
      packs.delete(message.boot.wasm);
      answer(new TextDecoder().decode(await load(message.plan)));
    } else {
      answer(message.request);
    }
  } catch (error) {
    post({ type: "died", cause: String(error).slice(-300) });
  }
};
