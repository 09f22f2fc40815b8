// The instructor's marks. Each is stored in the browser as it is typed, under a key of its own, so
// that two tabs cannot undo each other. They are laid over those that `grade` was given.

import { type Cell, data, type Mark } from "./data.ts";

/** `replaces` lists the marks that a file may hold and that this one is known to be newer than. */
type Typed = Mark & { replaces: string[]; isSaved: boolean };

/** What the browser would not store. */
const unstored = new Map<string, Typed>();

const text = (mark: Mark) => JSON.stringify([mark.points, mark.comment.trim(), mark.answer]);
const isEmpty = (mark: Mark) => !mark.points && !mark.comment.trim();
const isSameAnswer = (first: { answer: string }, second: { answer: string }) =>
  whatChanged(first.answer, second.answer) !== "answer";
const keyOf = (cell: Cell, who: string) => `regression-lab-marks ${data.course} ${cell.id} ${who}`;

/** Between two values of a mark's `answer`. */
export function whatChanged(then: string, now: string) {
  const [before, after] = [then.split("-"), now.split("-")];
  if (before[0] !== after[0]) return "answer";
  if (before[2] !== after[2]) return "maximum";
  if (before[1] !== after[1]) return "automatic mark";
}

function read(key: string): Typed | undefined {
  try {
    return unstored.get(key) ?? JSON.parse(localStorage.getItem(key)!) ?? undefined;
  } catch {
    return undefined;
  }
}

function write(cell: Cell, student: number, mark: Typed): void {
  const { key, alias } = data.students[student];
  for (const each of (alias ? [key, alias] : [key]).map((who) => keyOf(cell, who))) {
    try {
      localStorage.setItem(each, JSON.stringify(mark));
      unstored.delete(each);
    } catch {
      unstored.set(each, mark);
    }
  }
}

function typed(cell: Cell, student: number): Typed | undefined {
  const { key, alias } = data.students[student];
  const own = read(keyOf(cell, key));
  const byName = !own && alias ? read(keyOf(cell, alias)) : undefined;
  return own ?? (byName && isSameAnswer(byName, cell.work[student]) ? byName : undefined);
}

/** The mark that stands, which may be for an earlier answer. A file that has been edited elsewhere
 * wins over the browser, whose mark is then `overruled`. */
export function markOf(cell: Cell, student: number): { mark?: Mark; overruled?: Mark } {
  const { given, answer } = cell.work[student];
  const own = typed(cell, student);
  if (!own || !given || text(own) === text(given)) return { mark: own ?? given ?? undefined };
  const isNewer = own.replaces.includes(text(given)) ||
    (own.answer === answer && given.answer !== answer);
  const agrees = isSameAnswer(own, given) && text({ ...own, answer: given.answer }) === text(given);
  return isNewer
    ? { mark: own }
    : { mark: given, overruled: isEmpty(own) || agrees ? undefined : own };
}

export function set(cell: Cell, student: number, points: string, comment: string): void {
  const { given, answer } = cell.work[student];
  const own = typed(cell, student);
  const replaces = [...own?.replaces ?? [], ...given ? [text(given)] : []];
  if (own?.isSaved) replaces.push(text(own));
  const edit = "e" + Math.random().toString(36).slice(2);
  const mark = { points, comment, answer, edit, replaces: [...new Set(replaces)], isSaved: false };
  write(cell, student, mark);
}

export function isWaiting(cell: Cell, student: number): boolean {
  const [{ mark }, work] = [markOf(cell, student), cell.work[student]];
  return mark?.points ? mark.answer !== work.answer : !work.automatic;
}

function* everything() {
  for (const cell of data.cells) {
    for (const student of data.students.keys()) {
      const { mark } = markOf(cell, student);
      if (mark) yield { cell, student, mark, given: cell.work[student].given };
    }
  }
}

/** Once `grade` has had a mark, any other that it is given later is newer. */
export function noteDelivered(): void {
  for (const { cell, student, given } of everything()) {
    const own = typed(cell, student);
    if (own?.isSaved && given && text(own) === text(given)) {
      write(cell, student, { ...own, replaces: [] });
    }
  }
}

/** How many marks the gradebook lacks, and how many of those are in no file either. */
export function backlog(): { ungraded: number; unsaved: number; isAtRisk: boolean } {
  const news = [...everything()].filter(({ mark, given }) =>
    given ? text(given) !== text(mark) : !isEmpty(mark)
  );
  const unsaved = news.filter(({ mark }) => !(mark as Typed).isSaved).length;
  return { ungraded: news.length, unsaved, isAtRisk: unsaved > 0 && unstored.size > 0 };
}

/** The file for `--marks`. From here on, its marks count as saved. */
export function asFile(): string {
  const rows = [data.columns];
  for (const { cell, student, mark } of everything()) {
    if ("isSaved" in mark) write(cell, student, { ...mark as Typed, isSaved: true });
    if (isEmpty(mark) && !(mark as Typed).replaces?.length) continue; // no file ever had it
    const { file, name } = data.students[student];
    const comment = mark.comment.trim();
    const guard = RegExp(data.formula).test(comment) ? "'" : "";
    rows.push([
      file,
      cell.id,
      isEmpty(mark) ? data.no_mark : mark.points,
      guard + comment,
      name,
      mark.answer,
      mark.edit,
    ]);
  }
  const quoted = (value: string) => `"${value.replaceAll('"', '""')}"`;
  const lines = [...rows, ...data.spare].map((row) => row.map(quoted).join(",") + "\r\n");
  return "\ufeff" + lines.join("");
}
