// The list is written by Go and works alone. This adds the filters, and a way into the picture.

import { element, findAll } from "../lib/dom";
import { type Finding, type Graph, tally, type View } from "./model";

/** Returns what applies a view to the list. */
export function enhanceList(graph: Graph, reveal: (finding: Finding) => void): (view: View) => void {
  const items = findAll("#list li");
  const groups = findAll<HTMLDetailsElement>("#list details");
  const tallies = findAll("#list .tally");
  const rooms = findAll("#list .outline > div");
  graph.findings.forEach((finding, i) => {
    const button = element("button", { type: "button", class: "quiet meta" }, "Show in the graph");
    button.addEventListener("click", () => reveal(finding));
    items[i]?.append(button);
  });
  let query = "";
  return (view) => {
    const hidden = graph.findings.map((finding) => !view.matches.has(finding));
    for (const [i, item] of items.entries()) item.hidden = hidden[i] ?? true;
    for (const part of [...groups, ...rooms]) part.hidden = !part.querySelector("li:not([hidden])");
    for (const [i, group] of graph.rooms.flatMap((room) => room.groups).entries()) {
      const findings = group.findings.filter((finding) => view.matches.has(finding));
      tallies[i]?.replaceChildren(tally({ ...group, findings }));
    }
    // Opening thousands of rows for a first letter would make typing stall.
    const few = view.query !== "" && view.matches.size <= 200;
    if (view.query !== query) for (const group of groups) group.open = few;
    query = view.query;
  };
}
