// What `grading/pages/marking.py` tells the marking page.

/** `answer` is what was marked: the answer's fingerprint, the regrader's points and the maximum,
 * with hyphens between. `edit` is new at each change. The points or the comment may be empty. */
export type Mark = { points: string; comment: string; answer: string; edit: string };

export type Student = {
  label: string;
  file: string;
  name: string;
  key: string;
  alias: string | null;
  notes: string[];
};

export type Work = {
  answer: string;
  /** The regrader's points, or nothing if they are the instructor's to give. */
  automatic: string;
  /** Its place in `outputs`. */
  output: number;
  /** From `--marks`. */
  given: Mark | null;
};

/** `work` is in the order of `students`. */
export type Cell = { id: string; worth: number; beside: string[]; work: Work[] };

export const data: {
  course: string;
  file: string;
  columns: string[];
  formula: string;
  no_mark: string;
  /** Rows of `--marks` that are for nothing on this page. They are saved again as they came. */
  spare: string[][];
  students: Student[];
  cells: Cell[];
  outputs: string[];
} = JSON.parse(document.getElementById("data")!.textContent);
