// The student's saved work. docs/saved-work.md gives the format.

import { config, root } from "../config.ts";

export type Answer = string | string[];
export type Reason = "reset" | "update" | "file" | "swap";
export type Work = {
  version: 1;
  revision?: string;
  answer?: Answer;
  passed?: Answer;
  verdict?: string;
  attempts?: number;
  hints?: number;
  solution?: boolean;
  mistakes?: string[];
  shelf?: { reason: Reason; work: Work }[];
  updated?: number;
};

const SHELF_SIZE = 20;
const byPath = `regression-lab/${root.pathname}/`;
const prefix = config.course.id ? `regression-lab/${config.course.id}/` : byPath;
/** What storage would not take. */
const unsaved = new Map<string, Work>();

/** Fires `change` on any change, `unsaved` when saving fails, and `cell ID` on one from outside. */
export const events = new EventTarget();

export function load(id: string): Work {
  try {
    if (unsaved.has(id)) return unsaved.get(id)!;
    // Work from before the course had an id is still found.
    return sound(
      JSON.parse(localStorage.getItem(prefix + id) ?? localStorage.getItem(byPath + id)!),
    );
  } catch {
    return { version: 1 };
  }
}

export function save(id: string, work: Work): void {
  const stamped = { ...work, updated: Date.now() };
  try {
    localStorage.setItem(prefix + id, JSON.stringify(stamped));
    unsaved.delete(id);
  } catch {
    unsaved.set(id, stamped);
    events.dispatchEvent(new Event("unsaved"));
  }
  events.dispatchEvent(new Event("change"));
}

export function canSave(): boolean {
  try {
    localStorage.setItem(prefix, "");
    localStorage.removeItem(prefix);
    return true;
  } catch {
    return false;
  }
}

/** All work on this course, on cells that it no longer has too. */
export function everything(): Record<string, Work> {
  const ids = new Set([...config.course.cells, ...unsaved.keys()]);
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(prefix) && !key.includes("/", prefix.length)) {
        ids.add(key.slice(prefix.length));
      }
    }
  } catch { /* storage is blocked, so `unsaved` is all there is */ }
  const found = [...ids].map((id) => [id, load(id)] as const);
  return Object.fromEntries(found.filter(([, work]) => work.updated));
}

/** Start the cell afresh, with its work on the shelf. */
export function shelve(id: string, reason: Reason): void {
  const { shelf = [], ...work } = load(id);
  const worthKeeping = work.answer !== undefined || work.passed || work.hints || work.solution;
  if (worthKeeping) shelf.push({ reason, work });
  save(id, { version: 1, mistakes: work.mistakes, shelf: shelf.slice(-SHELF_SIZE) });
}

/** Bring back the newest shelved work. What it replaces goes to the back of the shelf. */
export function unshelve(id: string): void {
  const { shelf = [], ...work } = load(id);
  const back = shelf.pop();
  if (!back) return;
  if (work.answer !== undefined) shelf.unshift({ reason: "swap", work });
  save(id, { ...back.work, passed: back.work.passed ?? work.passed, shelf });
}

/** Take in work from a file. True if it differed from the work here, and so was shelved. */
export function merge(id: string, value: unknown): boolean {
  const { shelf: theirShelf = [], ...theirs } = sound(value);
  const { shelf: ourShelf = [], ...ours } = load(id);
  const untouched = ours.answer === undefined;
  const differs = !untouched && theirs.answer !== undefined && !same(ours.answer, theirs.answer);
  const offered = [...theirShelf, ...differs ? [{ reason: "file" as const, work: theirs }] : []];
  const known = (work: Work) =>
    [ours, ...ourShelf.map((each) => each.work)]
      .some((each) => same(each.answer, work.answer));
  save(id, {
    ...untouched ? { ...ours, ...theirs } : differs ? ours : { ...theirs, ...ours },
    passed: ours.passed ?? theirs.passed,
    shelf: [...ourShelf, ...offered.filter((each) => !known(each.work))],
  });
  events.dispatchEvent(new Event(`cell ${id}`));
  return differs;
}

export function same(first?: Answer, second?: Answer): boolean {
  return JSON.stringify(first) === JSON.stringify(second);
}

/** Keep only the keys that have the right type, since a file may have been edited. */
function sound(value: unknown, depth = 0): Work {
  const text = (each: unknown) => typeof each === "string";
  const texts = (each: unknown) => Array.isArray(each) && each.every(text);
  const answer = (each: unknown) => text(each) || texts(each);
  const count = (each: unknown) => Number.isSafeInteger(each) && (each as number) >= 0;
  const tests: Record<string, (each: unknown) => boolean> = {
    ...{ revision: text, answer, passed: answer, mistakes: texts },
    ...{ attempts: count, hints: count, updated: count, solution: (each) => each === true },
    verdict: (each) => ["correct", "wrong", "blank", "error"].includes(each as string),
  };
  const given = Object(value);
  const kept = Object.keys(tests).filter((key) => tests[key](given[key]));
  const work: Work = { version: 1, ...Object.fromEntries(kept.map((key) => [key, given[key]])) };
  if (!depth && Array.isArray(given.shelf)) {
    work.shelf = given.shelf.map((each: { reason?: Reason; work?: unknown } | null) => ({
      reason: ["reset", "update", "swap"].includes(each?.reason!) ? each!.reason : "file",
      work: sound(each?.work, 1),
    }));
  }
  return work;
}

addEventListener("storage", ({ key }) => {
  if (!key?.startsWith(prefix)) return;
  events.dispatchEvent(new Event(`cell ${key.slice(prefix.length)}`));
  events.dispatchEvent(new Event("change"));
});
// Coming back by the Back button, a page wakes as it was left.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  for (const id of config.course.cells) events.dispatchEvent(new Event(`cell ${id}`));
  events.dispatchEvent(new Event("change"));
});
