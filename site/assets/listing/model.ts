// A table that can be sorted, filtered and downloaded, as render/listing.go writes it.

import type { Finding } from "../lib/marks";

export type Value = null | number | string | string[];

interface FullCell {
  value: Value;
  text?: string;
  href?: string;
}

export type Cell = Value | FullCell;

export type Row = Cell[];

export interface Column {
  name: string;
  field?: string;
  label: string;
  style:
    | "number"
    | "title"
    | "note"
    | "labels"
    | "marks"
    | "sentence"
    | "figure"
    | "text"
    | "shape"
    | "picture"
    | "handle"
    | "";
  ascending?: boolean;
  period?: string;
  paths?: string[];
  /** The key in the address by which it is filtered. */
  filter?: string;
}

export interface Listing {
  id: string;
  noun: [one: string, several: string];
  prefix: string;
  sort: string;
  columns: Column[];
  total: number;
  shown: number;
  files: string[] | null;
}

const isFull = (cell: Cell | undefined): cell is FullCell =>
  typeof cell === "object" && cell !== null && !Array.isArray(cell);

export const valueIn = (cell: Cell | undefined): Value => (isFull(cell) ? cell.value : (cell ?? null));

export const hrefIn = (cell: Cell | undefined) => (isFull(cell) ? cell.href : undefined);

export const ownText = (cell: Cell | undefined) => (isFull(cell) ? cell.text : undefined);

const numbers = new Intl.NumberFormat("en");

export function textIn(cell: Cell | undefined): string {
  const value = ownText(cell) ?? valueIn(cell) ?? "";
  if (typeof value === "number") return numbers.format(value);
  return Array.isArray(value) ? value.join(", ") : value;
}

export const isInHead = ({ style }: Column) =>
  ["number", "title", "note", "labels", "marks", "sentence", "handle"].includes(style);

export const isSortable = ({ style }: Column) => !["", "picture", "marks", "sentence", "handle"].includes(style);

/** Returns the finding that a row stands for, if the listing lets a reader mark its rows handled. */
export function findingIn(row: Row, { columns }: Listing): Finding | undefined {
  const value = valueIn(row[columns.findIndex(({ style }) => style === "handle")]);
  return Array.isArray(value) ? [value[0] ?? "", value[1] ?? ""] : undefined;
}
