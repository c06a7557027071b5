// The search box that every page has.

import { findAll } from "../lib/dom";
import { Panel } from "./panel";

const hitsUnderBox = 6;

function enableKeys({ form, input }: Panel): void {
  addEventListener("keydown", (event) => {
    const isTyping = (event.target as Element).closest?.("input, textarea, select, [contenteditable]");
    if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
  form.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const stops = [input, ...findAll(".hits > li > a", form)];
    const at = stops.indexOf(event.target as HTMLElement);
    if (!step || at < 0 || event.isComposing) return;
    event.preventDefault();
    stops[at + step]?.focus();
  });
}

function dropDown(panel: Panel): void {
  const { form, input, found, more } = panel;
  const show = () => void panel.show(input.value, hitsUnderBox);
  const showAll = () => location.assign(`search.html#${new URLSearchParams({ q: input.value })}`);
  const closeIfOutside = ({ target }: Event) => {
    if (!form.contains(target as Node)) found.hidden = true;
  };
  input.addEventListener("input", show);
  input.addEventListener("focus", show);
  more.addEventListener("click", showAll);
  form.addEventListener("submit", showAll);
  form.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    input.focus();
    found.hidden = true;
  });
  addEventListener("pointerdown", closeIfOutside);
  addEventListener("focusin", closeIfOutside);
}

export function enableSearchBox(): void {
  for (const form of findAll("[data-finder]")) {
    const panel = new Panel(form);
    form.addEventListener("submit", (event) => event.preventDefault());
    enableKeys(panel);
    if (form.closest(".masthead")) dropDown(panel);
  }
}
