// The bar that tells how loading goes, and the voice that tells a screen reader what happened.

import type { Scheduler } from "../python/scheduler.ts";
import { find, setText } from "./dom.ts";

let retries: (() => void)[] = [];
let otherFailure: Error | undefined;
let refresh = () => {};

export function announce(text: string): void {
  find(document, "#announcer").replaceChildren(text);
}

/** Have Retry do this too. With an `error`, show that until then. */
export function retryLater(action: () => void, error?: Error): void {
  retries.push(action);
  otherFailure = error ?? otherFailure;
  refresh();
}

export function showStatus(python: Scheduler): void {
  const [loading, failure] = [find(document, "#loading"), find(document, "#failure")];
  const retry = () => {
    const actions = retries;
    [retries, otherFailure] = [[], undefined];
    python.retry();
    actions.forEach((action) => action());
  };
  find(failure, "button").onclick = retry;
  addEventListener("online", () => failure.hidden || retry());

  refresh = () => {
    const { status } = python;
    const error = status.state === "failed" ? status.error : otherFailure;
    document.body.dataset.python = status.state;
    loading.hidden = status.state !== "loading" || Boolean(error);
    failure.hidden = !error;
    if (error) {
      setText(find(failure, "p"), error.message);
    } else if (status.state === "loading") {
      const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);
      const amount = `${megabytes(status.done)} of ${megabytes(status.total)} MB`;
      const text = status.done < status.total
        ? `Loading ${status.what}: ${amount}`
        : "Starting Python";
      setText(find(loading, "span"), text);
      find<HTMLProgressElement>(loading, "progress").value = status.done / status.total;
    }
    if (!error && status.state === "ready") retries = [];
  };
  python.addEventListener("status", refresh);
  refresh();
}
