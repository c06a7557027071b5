import { element } from "../lib/dom";
import { type Listing, type Row, type Value, valueIn } from "./model";

function field(value: Value): string {
  if (typeof value === "number") return String(value);
  // A spreadsheet would run text that starts like a formula.
  const text = [value ?? ""]
    .flat()
    .join(", ")
    .replace(/^(?=\s*[=+@-])/, "'");
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Saves rows as CSV. The byte-order mark tells Excel that it is UTF-8. */
export function download({ id, columns }: Listing, rows: Row[]): void {
  const kept = [...columns.entries()].filter(([, { style }]) => style !== "picture" && style !== "handle");
  const lines = [
    kept.map(([, column]) => column.field ?? column.name),
    ...rows.map((row) => kept.map(([i]) => field(valueIn(row[i])))),
  ];
  const file = new Blob(["\uFEFF", lines.map((line) => `${line.join(",")}\r\n`).join("")], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download: `${id}.csv` }).click();
}
