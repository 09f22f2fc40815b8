// The marking page: one answer at a time, with the keyboard in the field for its points.

import { button, find, note, render, saveFile, setText } from "../ui/dom.ts";
import { LETTERS, lines, reusable, toggled } from "./comments.ts";
import { type Cell, data, type Mark } from "./data.ts";
import * as marks from "./marks.ts";

const part = <Found extends HTMLElement>(id: string) => find<Found>(document, `#${id}`);
const questions = part<HTMLSelectElement>("question");
const students = part<HTMLSelectElement>("student");
const points = part<HTMLInputElement>("points");
const comment = part<HTMLTextAreaElement>("comment");

let cell: Cell;
let student: number;
/** They stay while the field holds what cannot be a mark. */
let pointsBefore = "";
let bank: ReturnType<typeof reusable> = [];

function copyOf(id: string): DocumentFragment {
  return (document.getElementById(id) as HTMLTemplateElement).content
    .cloneNode(true) as DocumentFragment;
}

function workOn({ id, work }: Cell): DocumentFragment {
  const copy = copyOf(`work ${id} ${student}`);
  const output = find(copy, ".output");
  try {
    output.append(...JSON.parse(data.outputs[work[student].output]).map(render));
  } catch {
    output.append(note("The output cannot be shown."));
  }
  return copy;
}

function described({ points, comment }: Mark): string {
  const unit = Number(points) === 1 ? "point" : "points";
  return [points && `${points} ${unit}`, comment && `“${comment}”`].filter(Boolean).join(" and ");
}

function show(toCell: Cell, toStudent: number): void {
  [cell, student] = [toCell, toStudent];
  const { label, notes } = data.students[student];
  setText(part("who"), label);
  setText(part("notes"), notes.join(" · "));
  part("asked").replaceChildren(copyOf(`title ${cell.id}`), copyOf(`asked ${cell.id}`));
  part("answer").replaceChildren(workOn(cell));
  part("beside").replaceChildren(
    ...cell.beside.flatMap((id) => [
      copyOf(`title ${id}`),
      workOn(data.cells.find((each) => each.id === id)!),
    ]),
  );

  const { mark, overruled } = marks.markOf(cell, student);
  const { answer, automatic } = cell.work[student];
  const changed = mark && described(mark) && marks.whatChanged(mark.answer, answer);
  const isBeaten = changed && mark.points && Number(automatic) > Number(mark.points);
  const offered = isBeaten ? undefined : mark;
  [points.value, comment.value] = [offered?.points ?? "", offered?.comment ?? ""];
  points.placeholder = automatic;
  pointsBefore = changed ? "" : points.value;
  const enter = isBeaten ? `takes the automatic ${automatic}` : "keeps that";
  const other = changed
    ? `The ${changed} has changed since you gave it ${described(mark)}. Enter ${enter}.`
    : overruled
    ? `The file of marks has overruled this browser's ${described(overruled)}.`
    : "";
  setText(part("other"), other);
  part("other").hidden = !other;
  bank = reusable(cell);
  refresh();
}

/** What is in the field as a number, nothing if it is empty, and null if it cannot be a mark. */
function typedPoints(): string | null {
  const typed = points.value.trim().replace(",", ".");
  const isValid = /^(\d+\.?\d*|\.\d+)$/.test(typed) && Number(typed) <= cell.worth + 1e-4;
  return isValid ? String(Number(Number(typed).toFixed(4))) : typed ? null : "";
}

function store(): void {
  marks.set(cell, student, typedPoints() ?? pointsBefore, comment.value);
  refresh();
}

function refresh(): void {
  const isInvalid = typedPoints() === null;
  const { automatic } = cell.work[student];
  points.setAttribute("aria-invalid", String(isInvalid));
  setText(
    part("range"),
    isInvalid
      ? `Give a number from 0 to ${cell.worth}.`
      : `of ${cell.worth}${automatic && `; if you leave it empty, ${automatic}`}`,
  );
  part("bank").replaceChildren(...bank.map(({ line, points }, number) => {
    const offer = button(` ${line}${points && ` (${points})`}`, () => reuse(number));
    if (LETTERS[number]) {
      offer.prepend(Object.assign(document.createElement("kbd"), { textContent: LETTERS[number] }));
    }
    offer.setAttribute("aria-pressed", String(lines(comment.value).includes(line)));
    return offer;
  }));

  let [waiting, overruled] = [0, 0];
  data.cells.forEach((each, number) => {
    const left = data.students.filter((_, who) => marks.isWaiting(each, who)).length;
    const option = questions.options[number];
    const differing = data.students.filter((_, who) => marks.markOf(each, who).overruled).length;
    const label = `${differing ? "≠ " : ""}${option.dataset.label}`;
    setText(option, left ? `${label} (${left} to mark)` : label);
    waiting += left;
    overruled += differing;
  });
  data.students.forEach(({ label }, who) => {
    const sign = marks.isWaiting(cell, who) ? "• " : marks.markOf(cell, who).overruled ? "≠ " : "";
    setText(students.options[who], sign + label);
  });
  [questions.selectedIndex, students.selectedIndex] = [data.cells.indexOf(cell), student];

  const { ungraded, unsaved, isAtRisk } = marks.backlog();
  const next = unsaved
    ? ` ${unsaved} not yet saved to a file.`
    : ungraded
    ? ` Run grade again with --marks and the newest ${data.file} that you saved.`
    : "";
  const doubt = overruled ? ` The file of marks overruled ${overruled} in this browser (≠).` : "";
  setText(part("status"), `${waiting ? `${waiting} to mark.` : "All marked."}${next}${doubt}`);
  part("danger").hidden = !isAtRisk;
}

function reuse(number: number): void {
  const offer = bank[number];
  comment.value = toggled(comment.value, offer.line);
  if (!points.value && lines(comment.value).includes(offer.line)) points.value = offer.points;
  store();
  ready();
}

/** Typing then replaces the points. */
function ready(): void {
  points.focus({ preventScroll: true });
  points.select();
}

/** Stays where the points cannot be a mark, so that the slip is seen. */
function go(toCell: Cell | undefined, toStudent: number): void {
  if (typedPoints() !== null && toCell && data.students[toStudent]) {
    show(toCell, toStudent);
    scrollTo(0, 0);
  }
  refresh();
  ready();
}

/** The first answer from this one on that is still to mark, going round. */
function waitingFrom(start: number): [Cell, number] | undefined {
  const [size, count] = [data.students.length, data.students.length * data.cells.length];
  for (let step = 0; step < count; step++) {
    const at = (start + step) % count;
    const found: [Cell, number] = [data.cells[Math.floor(at / size)], at % size];
    if (marks.isWaiting(...found)) return found;
  }
}

function next(): void {
  const hasPoints = typedPoints() !== null && (points.value || cell.work[student].automatic);
  if (marks.isWaiting(cell, student) && hasPoints) store(); // the mark was out of date
  const after = data.cells.indexOf(cell) * data.students.length + student + 1;
  go(...waitingFrom(after) ?? [cell, student + 1]);
}

function save(): void {
  saveFile(data.file, marks.asFile());
  refresh();
}

function onKeyInPoints(event: KeyboardEvent): void {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const letter = event.key.length === 1 ? LETTERS.indexOf(event.key.toLowerCase()) : -1;
  if (event.ctrlKey || event.metaKey || event.altKey || (!step && letter < 0)) return;
  event.preventDefault();
  if (step && event.shiftKey) go(data.cells[data.cells.indexOf(cell) + step], student);
  else if (step) go(cell, student + step);
  else if (bank[letter]) reuse(letter);
}

function start(): void {
  students.append(...data.students.map(() => new Option()));
  points.oninput = comment.oninput = store;
  points.onkeydown = onKeyInPoints;
  comment.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    next();
  };
  part("mark").onsubmit = (event) => {
    event.preventDefault();
    next();
  };
  part("back").onclick = () => go(cell, student - 1);
  part("save").onclick = save;
  questions.onchange = students.onchange = () =>
    show(data.cells[questions.selectedIndex], students.selectedIndex);
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save();
  });
  addEventListener("storage", () => show(cell, student));
  addEventListener("beforeunload", (event) => marks.backlog().isAtRisk && event.preventDefault());
  marks.noteDelivered();
  show(...waitingFrom(0) ?? [data.cells[0], 0]);
  ready();
}

if (data.cells.length && data.students.length) start();
else find(document, "main").replaceChildren(note("There is nothing to mark."));
