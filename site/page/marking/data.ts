// What `grading/pages/marking.py` tells the marking page.

/** `answer` is the fingerprint of the answer that was marked, a hyphen, and the regrader's points
 * at that time. Either of the others may be empty. */
export type Mark = { points: string; comment: string; answer: string };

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
