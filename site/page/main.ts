// Starts Python at once, and brings the page to life when it has been parsed.

import { config } from "./config.ts";
import { keepOffline } from "./offline.ts";
import { download } from "./python/downloads.ts";
import { Scheduler } from "./python/scheduler.ts";
import { CodeCell } from "./ui/code-cell.ts";
import { find } from "./ui/dom.ts";
import { Explorable } from "./ui/explorable.ts";
import { enableHandIn } from "./ui/hand-in.ts";
import { showProgress } from "./ui/progress.ts";
import { Question } from "./ui/question.ts";
import { retryLater, showStatus } from "./ui/status.ts";
import { enableThemeSwitch } from "./ui/theme.ts";

const { lesson } = config;
const python = lesson && new Scheduler(lesson.runtime);
let editorScript = lesson && download(lesson.editor);
editorScript?.catch(() => {}); // reported once there is a page to report it in

if (document.readyState === "loading") addEventListener("DOMContentLoaded", wake);
else wake();

function wake() {
  find(document, "#inert").remove();
  enableThemeSwitch();
  enableHandIn();
  showProgress();
  // Going offline is a bonus: whatever stops it, the next visit takes it up again.
  const goOffline = () => void keepOffline().catch(() => {});
  if (!python) return goOffline();

  const all = (selector: string) => [...document.querySelectorAll<HTMLElement>(selector)];
  const codeCells = all(".demo, .exercise, .scratch").map((each) => new CodeCell(each, python));
  const questions = all(".question").map((each) => new Question(each, python));
  for (const cell of [...codeCells, ...questions]) cell.restore();
  for (const each of all(".explore")) new Explorable(each, python);
  showStatus(python);
  attachEditors(codeCells);

  python.addEventListener("status", function whenReady() {
    if (python.status.state !== "ready") return;
    python.removeEventListener("status", whenReady);
    goOffline();
  });
}

async function attachEditors(cells: CodeCell[]) {
  try {
    const script = new Blob([await editorScript!], { type: "text/javascript" });
    const { createEditor } = await import(URL.createObjectURL(script));
    for (const cell of cells) cell.attach(createEditor, lesson!.names);
  } catch (error) {
    retryLater(() => {
      editorScript = download(lesson!.editor);
      attachEditors(cells);
    }, error as Error);
  }
}
