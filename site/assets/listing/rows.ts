// templates/parts/listing.html draws the same markup for readers without scripts.

import { element, svg } from "../lib/dom";
import { type Cell, type Column, hrefIn, isInHead, type Listing, ownText, type Row, textIn, valueIn } from "./model";
import type { Query } from "./query";

const isBlank = (cell: Cell | undefined) => textIn(cell) === "" || textIn(cell) === "0";

function content({ style, paths }: Column, cell: Cell | undefined): (Node | string)[] {
  const value = valueIn(cell);
  const items = Array.isArray(value) ? value : [];
  const href = hrefIn(cell);
  if (style === "picture") {
    const box = { viewBox: "0 0 100 24", preserveAspectRatio: "none", "aria-hidden": "true" };
    return [
      svg(
        "svg",
        { class: ownText(cell) ?? "", ...box },
        ...items.map((d, i) => svg("path", { class: paths?.[i] ?? "", d })),
      ),
    ];
  }
  if (style === "shape") return [element("span", { class: `shape ${value}` }, textIn(cell))];
  if (items.length > 0) return items.flatMap((item) => [element("span", {}, item), " "]);
  return [href ? element("a", { href }, textIn(cell)) : textIn(cell)];
}

export function drawRow(row: Row, listing: Listing, query: Query): HTMLElement {
  const head = element("th", { scope: "row" });
  const drawn = element("tr", {}, head);
  listing.columns.forEach((column, i) => {
    const cell = row[i];
    if (column.style === "" || column.style === "handle" || !query.columns.includes(column)) return;
    if (!isInHead(column)) {
      const classes = `as-${column.style}${isBlank(cell) ? " blank" : ""}${column === query.sort ? " sorted" : ""}`;
      drawn.append(element("td", { class: classes, "data-label": column.label }, ...content(column, cell)));
    } else if (!isBlank(cell)) {
      head.append(element("span", { class: `as-${column.style}` }, ...content(column, cell)), " ");
    }
  });
  return drawn;
}
