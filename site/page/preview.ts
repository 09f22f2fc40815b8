// Added to each page by `serve`: reloads after an edit, or shows why the edit did not build.

const { build } = document.querySelector<HTMLElement>("[data-build]")!.dataset;
const panel = Object.assign(document.createElement("pre"), { id: "problems", hidden: true });
panel.setAttribute("role", "alert");
panel.style.cssText = "position:fixed;inset:auto 0 0;z-index:99;max-height:50vh;overflow:auto;" +
  "margin:0;padding:1em;background:#7a1c0c;color:#fff;white-space:pre-wrap;font-size:14px";
document.body.append(panel);

setInterval(async () => {
  const state = await fetch("preview.json").then((response) => response.json(), () => undefined);
  if (!state) return;
  if (state.build !== build) return location.reload();
  panel.hidden = !state.problems;
  const text =
    `This edit did not build, so the page is the last one that did.\n\n${state.problems}`;
  if (panel.textContent !== text) panel.textContent = text;
}, 250);
