import { element, find, findAll } from "./dom";

/** Shows one of a set of lists at a time. Without scripts they all stand in a row. */
function enhance(set: HTMLElement): void {
  const panels = findAll("[data-tab]", set);
  const buttons = panels.map((panel) => {
    find("h3", panel).classList.add("unseen");
    const button = element("button", { type: "button", "aria-controls": panel.id }, panel.dataset.tab ?? "");
    button.addEventListener("click", () => show(panel));
    return button;
  });

  function show(chosen: HTMLElement | undefined): void {
    panels.forEach((panel, i) => {
      panel.hidden = panel !== chosen;
      buttons[i]?.setAttribute("aria-pressed", String(panel === chosen));
    });
  }

  set.prepend(element("div", { class: "tabs", role: "group", "aria-label": set.dataset.tabs ?? "" }, ...buttons));
  show(panels.find((p) => `#${p.id}` === location.hash) ?? panels.find((p) => "first" in p.dataset) ?? panels[0]);
}

export function enableTabs(): void {
  findAll("[data-tabs]").forEach(enhance);
}
