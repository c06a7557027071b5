import "./page";
import "../styles/graph.css";
import { enhanceList } from "../graph/list";
import { GraphMap } from "../graph/map";
import { type Data, filterGraph, findNode, type Graph, type GraphNode, nodeKey, readGraph } from "../graph/model";
import { describe } from "../graph/panel";
import { changeView, followView } from "../lib/address";
import { embedded, find } from "../lib/dom";
import { bindFilters } from "../lib/filters";

function explore(form: HTMLFormElement, graph: Graph): void {
  const surface = find<SVGSVGElement>("#map");
  const panel = find("#panel");
  let view = filterGraph(graph, new URLSearchParams());
  let chosen: GraphNode | undefined;
  let filters: string | undefined;
  // A click on nothing folds the graph up, and leaves the camera where the reader put it.
  const map = new GraphMap(surface, view, (node) => choose(node, node !== undefined));
  const filterList = enhanceList(graph, (finding) => {
    walkTo(finding);
    find(".atlas").scrollIntoView({ block: "nearest" });
  });

  function choose(node: GraphNode | undefined, travel = true): void {
    unfold(node, travel);
    changeView({ at: node ? nodeKey(node) : "" }, "at");
  }

  function unfold(node: GraphNode | undefined, travel: boolean): void {
    chosen = node;
    map.focus(node, travel);
    panel.replaceChildren(...describe(node, view, walkTo));
    panel.scrollTop = 0;
  }

  /** The button that was pressed is gone, so the panel takes the focus. */
  function walkTo(node?: GraphNode): void {
    choose(node);
    panel.focus({ preventScroll: true });
  }

  function refilter(address: URLSearchParams): void {
    view = filterGraph(graph, address);
    map.show(view);
    filterList(view);
    unfold(undefined, false);
    const [shown, all] = [view.matches.size, graph.findings.length].map((n) => n.toLocaleString("en"));
    find("#matches").textContent = view.matches.size
      ? `Showing ${shown} of ${all}.`
      : "No finding matches these filters.";
    find(".atlas").classList.toggle("searching", view.query !== "");
    // On a phone, the heading would keep the results below the screen.
    if (view.query && panel.getBoundingClientRect().top > innerHeight / 2 && panel.offsetWidth > innerWidth / 2)
      form.scrollIntoView();
  }

  form.addEventListener("submit", () => walkTo(view.matches.size === 1 ? [...view.matches][0] : undefined));
  find("#zoom-in").addEventListener("click", () => map.camera.zoom(1.5));
  find("#zoom-out").addEventListener("click", () => map.camera.zoom(1 / 1.5));
  find("#zoom-fit").addEventListener("click", () => choose(undefined));
  surface.addEventListener("keydown", (event) => {
    if (event.key === "0" || event.key === "Escape") choose(undefined);
  });
  panel.addEventListener("keydown", (event) => {
    if (event.key === "Escape") walkTo();
  });
  bindFilters(form, "at");
  followView((address) => {
    const key = address.get("at");
    address.delete("at");
    if (address.toString() !== filters) refilter(address);
    filters = address.toString();
    const node = findNode(view, graph.people, key);
    if (node !== chosen) unfold(node, true);
  });
}

const form = document.querySelector<HTMLFormElement>("#graph-filters");
if (form) explore(form, readGraph(embedded<Data>("data")));
