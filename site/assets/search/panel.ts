import { find } from "../lib/dom";
import { loadValue } from "../lib/load";
import type { Finder } from "./results";

/** Shows the results of the latest query in a search form, as templates/parts/search.html lays it out. */
export class Panel {
  readonly input: HTMLInputElement;
  readonly found: HTMLElement;
  readonly more: HTMLElement;
  private finder: Promise<Finder> | undefined;
  private latest = 0;

  constructor(readonly form: HTMLElement) {
    this.input = find("input", form);
    this.found = find(".search-results", form);
    this.more = find(".more-hits", form);
  }

  async show(query: string, limit: number): Promise<void> {
    const turn = ++this.latest;
    const isWanted = () => turn === this.latest;
    this.found.hidden = query.trim() === "";
    this.found.ariaBusy = String(!this.found.hidden);
    if (this.found.hidden) return this.draw("", [], 0);
    try {
      this.finder ??= loadValue<Finder>(this.form.dataset.finder ?? "");
      const results = await (await this.finder)(query, limit, isWanted);
      if (results && isWanted()) this.draw(results.summary, results.parts, results.more);
    } catch {
      // A part that is missing must not look like a search that found nothing.
      this.finder = undefined;
      const failure =
        "The search could not be loaded. Reload the page; if it was copied, the folder “search” must be beside it.";
      if (isWanted()) this.draw(failure, [], 0);
    }
  }

  private draw(summary: string, parts: HTMLElement[], more: number): void {
    find("[aria-live]", this.found).textContent = summary;
    find(".found-parts", this.found).replaceChildren(...parts);
    this.more.hidden = more === 0;
    this.found.ariaBusy = "false";
  }
}
