// The site's Python for the build, and the judge in regrading: a line of JSON in, a line out.

import { Buffer } from "node:buffer";
import { caller } from "../python/interpreter.ts";
import { startConfined } from "./confined.ts";
import { receive, send } from "./lines.ts";

const read = new Map<string, string>();
const call = caller(await startConfined({ onRead: (path, pack) => read.set(path, pack) }));
const ask = (question: string) => (send({ question }), receive());

while (true) {
  const request = receive();
  const { reply, pixels } = call(request, JSON.parse(request).op === "regrade" ? ask : undefined);
  send({ reply, pixels: pixels && Buffer.from(pixels).toString("base64"), read: [...read] });
  read.clear();
}
