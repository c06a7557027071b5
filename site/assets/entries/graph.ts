import "./page";
import "../styles/graph.css";
import { enhanceList } from "../graph/list";
import { GraphMap } from "../graph/map";
import { type Data, filterGraph, type Graph, type GraphNode, readGraph, type View } from "../graph/model";
import { describe } from "../graph/panel";
import { readAddress, writeAddress } from "../lib/address";
import { embedded, find, findAll } from "../lib/dom";

function explore(form: HTMLFormElement, graph: Graph): void {
  const search = find<HTMLInputElement>("[name=q]", form);
  const room = find<HTMLSelectElement>("[name=room]", form);
  const kinds = findAll<HTMLInputElement>("[name=kind]", form);
  const [surface, panel] = [find<SVGSVGElement>("#map"), find("#panel")];
  const hiddenKinds = () => kinds.filter((kind) => !kind.checked).map((kind) => kind.value);
  const readForm = (): View => filterGraph(graph, room.value, hiddenKinds(), search.value);

  let view = readForm();
  // A click on nothing folds the graph up, and leaves the camera where the reader put it.
  const map = new GraphMap(surface, view, (node) => choose(node, node !== undefined));
  const filterList = enhanceList(graph, (finding) => {
    walkTo(finding);
    find(".atlas").scrollIntoView({ block: "nearest" });
  });

  function choose(node: GraphNode | undefined, travel = true): void {
    map.focus(node, travel);
    panel.replaceChildren(...describe(node, view, walkTo));
    panel.scrollTop = 0;
  }

  /** The button that was pressed is gone, so the panel takes the focus. */
  function walkTo(node?: GraphNode): void {
    choose(node);
    panel.focus({ preventScroll: true });
  }

  function refilter(): void {
    view = readForm();
    map.show(view);
    filterList(view);
    choose(undefined, false);
    const [shown, all] = [view.matches.size, graph.findings.length].map((n) => n.toLocaleString("en"));
    find("#matches").textContent = view.matches.size
      ? `Showing ${shown} of ${all}.`
      : "No finding matches these filters.";
  }

  function fillForm(state: URLSearchParams): void {
    search.value = state.get("q") ?? "";
    room.value = graph.rooms.find(({ id }) => id === state.get("room"))?.id ?? "";
    for (const kind of kinds) kind.checked = !state.get("hide")?.split(",").includes(kind.value);
  }

  function change(): void {
    const state = Object.entries({ q: search.value, room: room.value, hide: hiddenKinds().join(",") });
    writeAddress(new URLSearchParams(state.filter(([, value]) => value)));
    refilter();
  }

  function followAddress(): void {
    fillForm(readAddress());
    refilter();
  }

  form.addEventListener("input", change);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    walkTo(view.matches.size === 1 ? [...view.matches][0] : undefined);
  });
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    fillForm(new URLSearchParams());
    change();
  });
  find("#zoom-in").addEventListener("click", () => map.camera.zoom(1.5));
  find("#zoom-out").addEventListener("click", () => map.camera.zoom(1 / 1.5));
  find("#zoom-fit").addEventListener("click", () => choose(undefined));
  surface.addEventListener("keydown", (event) => {
    if (event.key === "0" || event.key === "Escape") choose(undefined);
  });
  panel.addEventListener("keydown", (event) => {
    if (event.key === "Escape") walkTo();
  });
  addEventListener("hashchange", () => {
    // A link within the page, such as #list, is not a change of filters.
    if (!document.getElementById(location.hash.slice(1))) followAddress();
  });
  followAddress();
}

const filters = document.querySelector<HTMLFormElement>("#graph-filters");
if (filters) explore(filters, readGraph(embedded<Data>("data")));
