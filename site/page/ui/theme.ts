// The switch between light and dark. The page's head picks the first theme, before any paint.

import { find } from "./dom.ts";

export function enableThemeSwitch(): void {
  const toggle = find(document, "#theme");
  const { dataset } = document.documentElement;
  const setDark = (dark: boolean) => {
    dataset.theme = dark ? "dark" : "light";
    toggle.setAttribute("aria-pressed", String(dark));
  };
  toggle.onclick = () => {
    setDark(dataset.theme !== "dark");
    try {
      localStorage.setItem("regression-lab-theme", dataset.theme!);
    } catch { /* it then lasts for this page only */ }
  };
  matchMedia("(prefers-color-scheme: dark)").onchange = ({ matches }) => setDark(matches);
  setDark(dataset.theme === "dark");
}
