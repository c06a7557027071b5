// What the planning page adds for threads that are alike.

import { followView } from "../lib/address";
import { find, onClick } from "../lib/dom";

/** Where the browser refuses the clipboard, the lines are shown and selected. */
export function enableCopying(): void {
  onClick("[data-copy]", async (button) => {
    const card = button.closest("article") ?? document;
    const lines = find(`[data-lines="${button.dataset.copy}"]`, card);
    const status = find("[role=status]", card);
    try {
      await navigator.clipboard.writeText(`\n${lines.textContent}`);
      status.textContent = `Copied the [[${button.dataset.copy}]] lines.`;
    } catch {
      find<HTMLDetailsElement>("details", card).open = true;
      getSelection()?.selectAllChildren(lines);
      status.textContent = "Copy the lines that are selected below.";
    }
  });
}

/** The table has only open threads with votes, so its filter leads on to the search. */
export function offerWiderSearch(): void {
  const offer = document.querySelector<HTMLElement>("#wider-search");
  if (!offer) return;
  followView((view) => {
    const q = view.get("q")?.trim() ?? "";
    offer.hidden = q === "";
    find<HTMLAnchorElement>("a", offer).hash = new URLSearchParams({ q }).toString();
  });
}
