// Starts Pyodide from bytes in hand. The page's worker and the build's sandbox both use this.

import type { loadPyodide, PyodideInterface } from "pyodide";
import { type FileSystem, type Index, mount, type ReadPack } from "./files.ts";

/** The packs without which Python cannot start, by what they hold. */
export type Boot = { wasm: string; glue: string; loader: string; indexes: string[] };

/** Passes one request to `lab_runtime`, as JSON. Throws if the interpreter has died. */
export type Call = (request: string, tell?: (text: string) => unknown) => Answer;
export type Answer = { reply: string; pixels?: Uint8Array<ArrayBuffer> };

/** Past this, Python raises MemoryError. Unchecked, it takes 4 GB and a tablet closes the tab. */
const MEMORY_LIMIT = 2 ** 30;
const WASM_PAGE = 2 ** 16;
const EMPTY_ZIP = Uint8Array.of(0x50, 0x4b, 5, 6, ...new Uint8Array(18));
const LOCK = { info: { abi_version: "2026_0", python: "3.14.0" }, packages: {} };

export async function start(
  boot: Boot,
  load: (pack: string) => Promise<Uint8Array<ArrayBuffer>>,
  read: ReadPack,
  ready: Promise<unknown>,
): Promise<PyodideInterface> {
  limitMemory();
  const script = async (pack: string) =>
    import(URL.createObjectURL(new Blob([await load(pack)], { type: "text/javascript" })));
  const [loader, glue] = await Promise.all([script(boot.loader), script(boot.glue)]);
  const indexes = Promise.all(
    boot.indexes.map(async (pack): Promise<Index> =>
      JSON.parse(new TextDecoder().decode(await load(pack)))
    ),
  );

  // Pyodide takes its interpreter and standard library only by address, so answer for the network.
  const fetch = globalThis.fetch;
  globalThis.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(await load(boot.wasm), { headers: { "content-type": "application/wasm" } })
      : new Response(EMPTY_ZIP);
  const pyodide = await (loader.loadPyodide as typeof loadPyodide)({
    indexURL: "memory://pyodide/",
    createPyodideModule: glue.default,
    lockFileContents: JSON.stringify(LOCK),
    env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", MPLCONFIGDIR: "/tmp" },
    stdin: () => null,
    stdout: () => {},
    stderr: () => {},
    async fsInit(fs) {
      for (const index of await indexes) mount(fs as unknown as FileSystem, index, read);
      await ready;
    },
  });
  globalThis.fetch = fetch;
  return pyodide;
}

export function caller(pyodide: PyodideInterface): Call {
  const call = pyodide.pyimport("lab_runtime.wire").call;
  return (request, tell) => {
    const result = call(request, tell);
    const [reply, pixels] = result.toJs();
    result.destroy();
    return { reply, pixels };
  };
}

function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages: number) {
    if (this.buffer.byteLength + pages * WASM_PAGE > MEMORY_LIMIT) throw new RangeError();
    return grow.call(this, pages);
  };
}
