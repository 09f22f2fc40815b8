// What stands above a cell: a correction, a mark that is kept, and work on the shelf.

import * as records from "../../storage/records.ts";
import type { Edition, Reason, Work } from "../../storage/records.ts";
import { choices, find } from "../dom.ts";

type Actions = { takeNewVersion(): void; change(how: (work: Work) => Work): void };

const SHELVED: Record<Reason, [string, string]> = {
  reset: ["This cell was reset. What you had before is kept.", "Undo"],
  update: ["Your work on the earlier version is kept.", "Bring it back"],
  file: ["The file that you loaded has a different answer here.", "Swap"],
  swap: ["Another version of your answer is kept.", "Swap"],
};

export function showNotices(place: HTMLElement, work: Work, edition: Edition, actions: Actions) {
  const { change } = actions;
  const rows = [];
  if (records.isOutdated(work, edition)) {
    const text = "Your instructor has changed this cell or its data since you worked on it.";
    rows.push(choices(`${text} An answer that you keep must be right for the new version.`, {
      "Use the new version": actions.takeNewVersion,
      "Keep mine": () => change((now) => records.broughtUpToDate(now, edition, now.answer!)),
    }));
  }
  const lapsed = !records.holding(work, edition) && !records.unsettled(work, edition).length;
  if (lapsed && work.passes?.some((each) => !each.share)) {
    const text = "You passed an earlier version of this cell, but that answer does not pass now.";
    rows.push(choices(`${text} Until you pass again, your instructor decides the mark.`, {}));
  }
  // A verdict of correct says so itself.
  if (records.holding(work, edition) && work.told?.verdict !== "correct") {
    rows.push(choices("You have passed this one before, and its mark is kept.", {}));
  }
  const share = records.shareEarned(work, edition);
  if (share && !records.holding(work, edition)) {
    const text = `Your best answer so far has earned ${Math.round(100 * share)}% of the points`;
    rows.push(choices(`${text}, and those are kept.`, {}));
  }
  if (work.shelf?.length) {
    const [text, label] = SHELVED[work.shelf.at(-1)!.reason];
    const discard = () => change((now) => ({ ...now, shelf: now.shelf?.slice(0, -1) }));
    const row = choices(text, {
      [label]: () => change(records.unshelved),
      "Discard it": () => {
        const keep = () => change((now) => now);
        const sure = choices("Discard that other answer for good?", {
          "Keep it": keep,
          "Yes, discard": discard,
        });
        row.replaceWith(sure);
        find(sure, "button").focus();
      },
    });
    rows.push(row);
  }
  // As this is called at each keystroke, a screen reader must not hear the same again.
  if (place.textContent !== rows.map((row) => row.textContent).join("")) {
    place.replaceChildren(...rows);
  }
}
