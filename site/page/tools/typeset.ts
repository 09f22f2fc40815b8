// Typesets TeX for the build: a line of `[tex, display]` in, its HTML or its error out.

import katex from "katex";
import { lines, send } from "./lines.ts";

for await (const line of lines) {
  const [tex, displayMode] = JSON.parse(line);
  try {
    send({ html: katex.renderToString(tex, { displayMode, strict: "ignore" }) });
  } catch (error) {
    send({ error: (error as { rawMessage?: string }).rawMessage ?? String(error) });
  }
}
