import "../styles/table.css";
import { changeView, followView, recordView } from "../lib/address";
import { element, find, findAll } from "../lib/dom";
import { bindFilters } from "../lib/filters";
import { loadValue } from "../lib/load";
import { bindHandle, drawHandle, followMarks, isHandled } from "../lib/marks";
import { download } from "./download";
import { type Column, findingIn, isSortable, type Listing, type Row, textIn } from "./model";
import { offeredPeriod } from "./period";
import { type Query, readQuery, sortRows } from "./query";
import { drawRow } from "./rows";

const moreRows = 100;

function button(className: string, act: () => void, text = ""): HTMLButtonElement {
  const made = element("button", { type: "button", class: className }, text);
  made.addEventListener("click", act);
  return made;
}

/** Keeps one listing on the page in step with the view. */
class ListingView {
  readonly listing: Listing;
  private rows: Row[];
  private rest: Promise<void> | undefined;
  private readonly orders = new Map<string, Row[]>();
  private query: Query;
  private showHandled = false;

  private readonly status: HTMLElement;
  private readonly body: HTMLElement;
  private readonly sorter = element("select", { autocomplete: "off" });
  private readonly reverse = button("reverse", () => this.sortBy(this.query.sort));
  private readonly more = button("show-more", () => void this.showMore());
  private readonly saveShown = button("quiet save-shown", () => this.save(this.query.limit));
  private readonly saveAll = button("quiet save-all", () => void this.withAllRows(() => this.save()));
  private readonly handledToggle = button("quiet", () => {
    this.showHandled = !this.showHandled;
    this.refresh();
  });

  constructor(private readonly root: HTMLElement) {
    this.listing = JSON.parse(find("[data-listing]", root).textContent ?? "");
    this.rows = JSON.parse(find("[data-rows]", root).textContent ?? "");
    this.query = readQuery(this.listing, new URLSearchParams());
    this.status = find("[role=status]", root);
    this.body = find("tbody", root);

    for (const header of findAll("[data-sort]", root)) {
      const column = this.columnNamed(header.dataset.sort);
      if (column && isSortable(column))
        header.replaceChildren(button("quiet", () => this.sortBy(column), column.label));
    }
    this.sorter.addEventListener("change", () => this.sortBy(this.columnNamed(this.sorter.value)));
    const sorting = element("span", { class: "sorter" }, element("label", {}, "Sort by ", this.sorter), this.reverse);
    this.handledToggle.dataset.showHandled = "";
    this.handledToggle.hidden = true;
    this.status.after(this.handledToggle, this.saveShown, this.saveAll, sorting);
    find(".scroll", root).after(this.more);
    followMarks(() => this.refresh());
  }

  show(view: URLSearchParams): void {
    this.query = readQuery(this.listing, view);
    this.refresh();
  }

  private refresh(): void {
    const { tests, inOrder, limit } = this.query;
    const atHand = this.rows.filter((row) => !this.isHandled(row)).length;
    if (tests.length === 0 && inOrder && limit <= atHand) this.draw();
    else void this.withAllRows(() => this.draw());
  }

  private isHandled(row: Row): boolean {
    const finding = findingIn(row, this.listing);
    return finding !== undefined && isHandled(finding);
  }

  private drawRow(row: Row, place: number): HTMLElement {
    const drawn = drawRow(row, this.listing, this.query);
    const finding = findingIn(row, this.listing);
    if (!finding) return drawn;
    const handle = element("button", { type: "button", class: "quiet", "data-handle": "" });
    drawHandle(handle, isHandled(finding));
    bindHandle(handle, finding, () => {
      const handles = findAll("[data-handle]", this.body);
      (handles[place] ?? handles.at(-1) ?? this.handledToggle).focus({ preventScroll: true });
    });
    drawn.classList.toggle("handled", isHandled(finding));
    find("th", drawn).append(handle);
    return drawn;
  }

  private unhandled(rows: Row[]): Row[] {
    return this.showHandled ? rows : rows.filter((row) => !this.isHandled(row));
  }

  private columnNamed(name: string | undefined): Column | undefined {
    return this.listing.columns.find((column) => column.name === name);
  }

  private sortBy(column: Column | undefined): void {
    const { prefix } = this.listing;
    const ascending = column === this.query.sort ? !this.query.ascending : column?.ascending;
    const order = ascending ? "asc" : "";
    changeView({
      [`${prefix}sort`]: column?.name ?? "",
      [`${prefix}order`]: column ? order : "",
      [`${prefix}rows`]: "",
    });
  }

  private async showMore(): Promise<void> {
    const key = `${this.listing.prefix}rows`;
    const before = this.query.limit;
    changeView({ [key]: String(before + moreRows) }, key);
    await this.rest?.catch(() => {});
    this.body.children[before]?.querySelector("a")?.focus({ preventScroll: true });
  }

  private async withAllRows(use: () => void): Promise<void> {
    if (this.rows.length < this.listing.total) {
      this.root.ariaBusy = "true";
      this.status.textContent = `Loading all ${this.count(this.listing.total)}…`;
      this.rest ??= Promise.all((this.listing.files ?? []).map(loadValue<Row[]>)).then((parts) => {
        this.rows = this.rows.concat(...parts);
      });
      try {
        await this.rest;
      } catch {
        this.rest = undefined;
        this.explainFailure();
        return;
      }
    }
    use();
  }

  /** The rows at hand would look like the whole answer, so they go. */
  private explainFailure(): void {
    this.root.ariaBusy = null;
    this.body.replaceChildren();
    for (const control of [this.more, this.saveShown, this.saveAll]) control.hidden = true;
    this.status.textContent =
      "The rest of this table could not be loaded. Reload the page; if it was copied, the folder “data” must be beside it.";
  }

  private found(): Row[] {
    const { sort, ascending, inOrder, tests } = this.query;
    let rows = this.rows;
    if (sort && !inOrder) {
      const key = `${sort.name} ${ascending}`;
      rows = this.orders.get(key) ?? sortRows(rows, this.listing.columns.indexOf(sort), sort, ascending);
      this.orders.set(key, rows);
    }
    return rows.filter((row) => tests.every((test) => test(row)));
  }

  private save(limit?: number): void {
    download(this.listing, this.unhandled(this.found()).slice(0, limit));
    this.draw();
  }

  private count(n: number): string {
    return `${textIn(n)} ${this.listing.noun[n === 1 ? 0 : 1]}`;
  }

  private draw(): void {
    const { listing, query } = this;
    const all = this.found();
    const found = this.unhandled(all);
    const matches = (query.tests.length > 0 ? all.length : listing.total) - (all.length - found.length);
    const shown = found.slice(0, query.limit);
    const drawn = document.createDocumentFragment();
    for (const [place, row] of shown.entries()) drawn.append(this.drawRow(row, place));
    const handled = all.filter((row) => this.isHandled(row)).length;
    this.handledToggle.hidden = handled === 0;
    this.handledToggle.textContent = `${this.showHandled ? "Hide" : "Show"} ${textIn(handled)} handled`;
    this.body.replaceChildren(drawn);
    this.root.ariaBusy = null;
    this.status.textContent = this.describe(shown.length, matches, all.length - found.length);
    this.more.hidden = this.saveAll.hidden = shown.length === matches;
    this.more.textContent = `Show ${Math.min(moreRows, matches - shown.length)} more`;
    this.saveShown.hidden = matches === 0;
    this.saveShown.textContent = shown.length === 1 ? "Download this row" : `Download these ${textIn(shown.length)}`;
    this.saveAll.textContent = `Download all ${textIn(matches)}`;
    this.drawSorting();
  }

  private describe(shown: number, matches: number, handled: number): string {
    const all = this.count(this.listing.total - handled);
    if (matches === 0 && handled > 0) return "You have marked them all handled.";
    if (matches === 0) return `No ${this.listing.noun[0]} matches these filters.`;
    if (this.query.tests.length === 0) return shown < matches ? `The first ${textIn(shown)} of ${all}.` : `${all}.`;
    const first = shown < matches ? ` These are the first ${textIn(shown)}.` : "";
    return `${textIn(matches)} of ${all} ${matches === 1 ? "matches" : "match"}.${first}`;
  }

  private drawSorting(): void {
    const { columns, sort, ascending } = this.query;
    for (const header of findAll("[data-sort]", this.root)) {
      const column = columns.find(({ name }) => name === header.dataset.sort);
      header.hidden = !column;
      header.ariaSort = column && column === sort ? (ascending ? "ascending" : "descending") : null;
    }
    const options = columns.filter(isSortable).map(({ label, name }) => new Option(label, name));
    if (!this.listing.sort) options.unshift(new Option("Usual order", ""));
    this.sorter.replaceChildren(...options);
    this.sorter.value = sort?.name ?? "";
    this.reverse.hidden = !sort;
    this.reverse.textContent = ascending ? "↑" : "↓";
    this.reverse.ariaLabel = `${ascending ? "Ascending" : "Descending"}; reverse the order`;
  }
}

/** A narrow screen shows the search box, and the other filters on request. */
function foldFilters(form: HTMLFormElement): void {
  const unfold = button("unfold", () => {
    unfold.ariaExpanded = String(unfold.ariaExpanded === "false");
  });
  unfold.ariaExpanded = "false";
  find(".grow", form).after(unfold);
  followView(() => {
    const inUse = findAll<HTMLInputElement>(".unfold ~ * [name]", form).filter((field) => field.value).length;
    unfold.textContent = inUse ? `Filters (${inUse})` : "Filters";
  });
}

/** Brings the page's listings to life, under its one form of filters. */
export function enableListings(): void {
  const views = findAll(".listing").map((root) => new ListingView(root));
  const form = document.querySelector<HTMLFormElement>("#filters");
  for (const link of findAll<HTMLAnchorElement>("a[data-narrows]")) {
    // Followed as a link, it would drop the rest of the view.
    link.addEventListener("click", (event) => {
      event.preventDefault();
      changeView(Object.fromEntries(new URLSearchParams(link.hash.slice(1))));
    });
  }
  const periods = findAll<HTMLOptionElement>("#filters [name=period] option").map((option) => option.value);
  followView((view) => recordView({ period: offeredPeriod(view.get("period") ?? "", periods) }));
  if (form) {
    bindFilters(form, ...views.map(({ listing }) => `${listing.prefix}rows`));
    foldFilters(form);
  }
  followView((view) => {
    for (const each of views) each.show(view);
  });
}
