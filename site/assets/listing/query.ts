// Which rows a view asks for, and in what order.

import { searchFor } from "../lib/search";
import { type Column, isSortable, type Listing, type Row, textIn, valueIn } from "./model";

type Test = (row: Row) => boolean;

export interface Query {
  tests: Test[];
  /** Those of the listing's columns that this view has. */
  columns: Column[];
  sort: Column | undefined;
  ascending: boolean;
  /** The rows come in this order, so the first can be shown without the rest. */
  inOrder: boolean;
  limit: number;
}

const noValue = "(none)";
const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });
const searched = new WeakMap<Row, string>();

function wordsOf(row: Row, columns: Column[]): string {
  let words = searched.get(row);
  if (words === undefined) {
    const isWords = ({ name, style }: Column) =>
      ["thread_id", "duplicate_titles"].includes(name) || !["", "figure", "picture", "handle"].includes(style);
    words = columns
      .map((column, i) => (isWords(column) ? textIn(row[i]) : ""))
      .join(" ")
      .toLowerCase();
    searched.set(row, words);
  }
  return words;
}

function testsOf({ name, filter, period }: Column, i: number, view: URLSearchParams): Test[] {
  if (period) return period === view.get("period") ? [(row) => Number(valueIn(row[i])) > 0] : [];
  const from = name === "date" && view.get("from");
  const to = name === "date" && view.get("to");
  // A key that stands several times keeps the rows with any of its values.
  const wanted = filter ? view.getAll(filter).filter(Boolean) : [];
  const day = (row: Row) => String(valueIn(row[i])).slice(0, 10);
  const tests: Test[] = [];
  if (from) tests.push((row) => day(row) >= from);
  if (to) tests.push((row) => day(row) <= to);
  const has = (row: Row, value: string) =>
    value === noValue ? textIn(row[i]) === "" : [valueIn(row[i])].flat().includes(value);
  if (wanted.length > 0) tests.push((row) => wanted.some((value) => has(row, value)));
  return tests;
}

/** Filters are shared by a page's listings, and each obeys those that it has a column for. */
export function readQuery(listing: Listing, view: URLSearchParams): Query {
  const tests = listing.columns.flatMap((column, i) => testsOf(column, i, view));
  const text = view.get("q")?.trim();
  if (text && listing.columns.some(({ name }) => name === "thread_id")) {
    const matches = searchFor(text);
    tests.push((row) => matches(wordsOf(row, listing.columns)));
  }
  const columns = listing.columns.filter(({ period }) => !period || period === view.get("period"));
  const named = (name: string | null) => columns.find((column) => column.name === name && isSortable(column));
  const chosen = named(view.get(`${listing.prefix}sort`));
  const sort = chosen ?? columns.find(({ period }) => period) ?? named(listing.sort);
  const order = view.get(`${listing.prefix}order`);
  const ascending = chosen || order ? order === "asc" : Boolean(sort?.ascending);
  const inOrder = !sort || (sort.name === listing.sort && ascending === Boolean(sort.ascending));
  const limit = Math.max(Math.floor(Number(view.get(`${listing.prefix}rows`))) || 0, listing.shown);
  return { tests, columns, sort, ascending, inOrder, limit };
}

/** Rows with no value come last either way, and ties keep the order in which they came. */
export function sortRows(rows: Row[], index: number, { name, style }: Column, ascending: boolean): Row[] {
  const sign = ascending ? 1 : -1;
  const keyed = rows.map((row) => {
    const value = valueIn(row[index]);
    const key = typeof value === "number" || style === "figure" || name.endsWith("_at") ? value : textIn(row[index]);
    return { row, key: key ?? "" };
  });
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === b) return 0;
    if (a === "" || b === "") return a === "" ? 1 : -1;
    if (style === "figure") return a < b ? -sign : sign;
    return sign * collator.compare(String(a), String(b));
  });
  return keyed.map(({ row }) => row);
}
