// A date box holds only a whole date, while a link may name a year or a month.

import { followView, recordView } from "../lib/address";

/** Returns the first or last day of "2018", "2018-03" or "2018-03-07", or "" for what is no date. */
function wholeDate(text: string, end: "first" | "last"): string {
  const [, year, month, day] = /^(\d{4})(?:-(\d\d)(?:-(\d\d))?)?$/.exec(text) ?? [];
  const first = `${year}-${month ?? "01"}-${day ?? "01"}`;
  const date = new Date(`${first}T00:00:00Z`);
  if (!date.toJSON()?.startsWith(first)) return "";
  if (end === "last" && !day) date.setUTCMonth(month ? Number(month) : 12, 0);
  return date.toJSON().slice(0, 10);
}

/** Rewrites the view's dates as the boxes show them. Call it before anything else follows the view. */
export function completeDates(): void {
  followView((view) =>
    recordView({ from: wholeDate(view.get("from") ?? "", "first"), to: wholeDate(view.get("to") ?? "", "last") }),
  );
}
