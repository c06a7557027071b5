import "./page";
import { changeView, followView } from "../lib/address";
import { find } from "../lib/dom";
import { Panel } from "../search/panel";

const hitsAtOnce = 10;
const mostHits = 500;

const panel = new Panel(find("[data-finder]"));
let limit = hitsAtOnce;

panel.input.addEventListener("input", () => changeView({ q: panel.input.value, rows: "" }, "q"));
panel.more.addEventListener("click", () => changeView({ rows: String(limit + 2 * hitsAtOnce) }, "rows"));
followView(async (view) => {
  const query = view.get("q") ?? "";
  if (panel.input.value !== query) panel.input.value = query;
  limit = Math.min(Math.max(Math.floor(Number(view.get("rows"))) || 0, hitsAtOnce), mostHits);
  await panel.show(query, limit);
  if (limit === mostHits) panel.more.hidden = true;
});
panel.input.focus();
