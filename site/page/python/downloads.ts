// Gets packs, unzipped: from memory, else from Cache Storage, else from the network.

import { openCache } from "../cache.ts";
import { asset, root } from "../config.ts";

type Bytes = Uint8Array<ArrayBuffer>;
export type Watch = { signal?: AbortSignal; onBytes?: (received: number) => void };

const STALL_MS = 15_000;
const cache = openCache(root.href);
/** Zipped, for the next interpreter after a Stop. */
const held = new Map<string, Bytes[]>();

export class DownloadError extends Error {
  constructor(readonly pack: string, cause: string) {
    super(`Could not download assets/${pack}: ${cause}.`);
  }
}

export function whyRefused(status: number): string {
  if (!status) return "the connection failed";
  const updated = status === 404 ? ". If the course has just been updated, reload the page" : "";
  return `the server answered ${status}${updated}`;
}
export const DAMAGED = "what came was damaged, or was a web page such as a wifi sign-in";

export async function download(pack: string, watch: Watch = {}): Promise<ArrayBuffer> {
  const chunks = held.get(pack);
  if (chunks) return unzip(streamOf(chunks));
  const kept = await (await cache)?.match(asset(pack)).catch(() => undefined);
  if (kept) {
    try {
      return await receive(pack, kept, () => {});
    } catch {
      await (await cache)?.delete(asset(pack));
    }
  }
  try {
    return await fromNetwork(pack, "default", watch);
  } catch (error) {
    if (watch.signal?.aborted || (error as Error).message.includes("stalled")) throw error;
    return fromNetwork(pack, "reload", watch); // the browser may have cached a bad answer
  }
}

export function keep(pack: string, chunks: Bytes[]): void {
  held.set(pack, chunks);
  cache.then((opened) => opened?.put(asset(pack), new Response(new Blob(chunks)))).catch(() => {});
}

async function fromNetwork(pack: string, mode: RequestCache, { signal, onBytes }: Watch) {
  const control = new AbortController();
  const abort = () => control.abort();
  if (signal?.aborted) abort();
  signal?.addEventListener("abort", abort);
  let timer = setTimeout(abort, STALL_MS);
  let cause = whyRefused(0);
  try {
    const response = await fetch(asset(pack), { signal: control.signal, cache: mode });
    cause = response.ok ? DAMAGED : whyRefused(response.status);
    if (!response.ok) throw new Error();
    const bytes = await receive(pack, response, (received) => {
      clearTimeout(timer);
      timer = setTimeout(abort, STALL_MS);
      onBytes?.(received);
    });
    keep(pack, held.get(pack)!);
    return bytes;
  } catch {
    throw new DownloadError(pack, control.signal.aborted ? "the connection stalled" : cause);
  } finally {
    clearTimeout(timer);
  }
}

/** Unzips while it arrives. Gzip's checksum refuses a file that is cut short or altered. */
async function receive(pack: string, response: Response, onBytes: (received: number) => void) {
  const chunks: Bytes[] = [];
  let received = 0;
  const collect = new TransformStream<Bytes, Bytes>({
    transform(chunk, next) {
      chunks.push(chunk);
      onBytes(received += chunk.length);
      next.enqueue(chunk);
    },
  });
  const bytes = await unzip(response.body!.pipeThrough(collect));
  held.set(pack, chunks);
  return bytes;
}

export function unzip(zipped: ReadableStream<Bytes>): Promise<ArrayBuffer> {
  return new Response(zipped.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

function streamOf(chunks: Bytes[]): ReadableStream<Bytes> {
  return new ReadableStream({
    start(stream) {
      chunks.forEach((chunk) => stream.enqueue(chunk));
      stream.close();
    },
  });
}
