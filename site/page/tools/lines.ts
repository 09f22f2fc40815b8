// Standard input and output as lines of JSON.

const { stdin, stdout } = Deno;

export const lines = (async function* () {
  let pending = "";
  for await (const chunk of stdin.readable.pipeThrough(new TextDecoderStream())) {
    const whole = chunk.split("\n");
    whole[0] = pending + whole[0];
    pending = whole.pop()!;
    yield* whole;
  }
})();

export function send(value: unknown): void {
  const bytes = new TextEncoder().encode(JSON.stringify(value) + "\n");
  for (let sent = 0; sent < bytes.length;) sent += stdout.writeSync(bytes.subarray(sent));
}
