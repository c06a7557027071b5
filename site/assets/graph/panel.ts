// The details of what is chosen. Its buttons walk the whole graph, so it needs no pointer.

import { element } from "../lib/dom";
import { type Finding, type GraphNode, type Group, kindClass, type Person, type Room, tally, type View } from "./model";

const mostRows = 100;
const familyNames = { shape: "Reaction shape", ask: "Waiting for a reply", finding: "Finding" };

type Part = HTMLElement | string;

export function describe(node: GraphNode | undefined, view: View, choose: (node?: GraphNode) => void): Part[] {
  function go(target: GraphNode | undefined, ...label: Part[]): HTMLElement {
    const button = element("button", { type: "button", class: "quiet" }, ...label);
    button.addEventListener("click", () => choose(target));
    return button;
  }

  function list<T>(items: T[], row: (item: T) => Part[]): HTMLElement {
    const rows = items.slice(0, mostRows).map((item) => element("li", {}, ...row(item)));
    const rest = `and ${items.length - mostRows} more, in `;
    if (items.length > mostRows)
      rows.push(element("li", { class: "meta" }, rest, element("a", { href: "#list" }, "the list")));
    return element("ul", {}, ...rows);
  }

  const findingRow = (f: Finding) => [go(f, f.title), meta(chip(f.group), ` · ${when(f)}`)];
  const matching = (findings: Finding[]) => findings.filter((finding) => view.matches.has(finding));
  const trail = (...above: (Room | Group)[]) =>
    element(
      "p",
      { class: "trail" },
      go(undefined, view.query ? "Results" : "Overview"),
      ...above.flatMap((step) => [" › ", go(step, step.type === "room" ? step.name : step.label)]),
    );

  function overview(): Part[] {
    if (view.query) {
      const people = view.people.length
        ? [list(view.people, (person) => [go(person, person.name), meta("person")])]
        : [];
      const found = view.matches.size ? list([...view.matches], findingRow) : note("No finding matches.");
      return [...heading("Search", `“${view.query}”`), ...people, found];
    }
    const count = (room: Room) => matching(room.groups.flatMap((group) => group.findings)).length;
    return [
      ...heading("Overview", "Choose a room, or any dot"),
      note(
        "A circle is the shape of a message’s reactions, a diamond is a wait for a reply, and a square is any other finding.",
      ),
      list(view.rooms, (room) => [go(room, room.name), meta(`${count(room).toLocaleString("en")} shown`)]),
    ];
  }

  function room(r: Room): Part[] {
    const groups = r.groups.filter((group) => view.groups.has(group));
    return [
      trail(),
      ...heading("Room", r.name),
      links([r.href, "Open the room’s page"]),
      list(groups, (group) => [go(group, chip(group)), ` ${tally(group)}`, meta(group.about)]),
    ];
  }

  function group(g: Group): Part[] {
    const rows = list(matching(g.findings), (f) => [go(f, f.title), meta(when(f))]);
    return [trail(g.room), ...heading("Findings", chip(g), ` ${tally(g)}`), note(g.about), rows];
  }

  function finding(f: Finding): Part[] {
    const others = f.siblings.filter((other) => other !== f && view.groups.has(other.group));
    const edges: [string, Part | undefined][] = [
      ["In room", go(f.group.room, f.group.room.name)],
      ["Posted by", f.author && go(f.author, f.author.name)],
      ["Posted on", f.date],
      ["Began on", f.episode],
      ["Reacted first", f.first && go(f.first, f.first.name)],
      ...others.map((other): [string, Part] => [
        "Also",
        go(other, chip(other.group), other.episode ? ` ${when(other)}` : ""),
      ]),
    ];
    const facts = edges.flatMap(([name, value]) => (value ? [element("dt", {}, name), element("dd", {}, value)] : []));
    const marks = (f.marks ?? []).flatMap((mark) => [" ", element("span", { class: "mark" }, mark)]);
    return [
      trail(f.group.room, f.group),
      ...heading(familyNames[f.group.family], f.title),
      element("p", {}, chip(f.group), ` ${f.explanation}`, ...marks),
      links([f.href === f.url ? undefined : f.href, "See the evidence"], [f.url, "Open the original"]),
      element("dl", { class: "facts" }, ...facts),
    ];
  }

  function person(p: Person): Part[] {
    const relation = (title: string, findings: Finding[]) => {
      const shown = findings.filter((f) => view.groups.has(f.group));
      return shown.length ? [element("h3", {}, title), list(shown, findingRow)] : [];
    };
    return [
      trail(),
      ...heading("Person", p.name),
      ...(p.pseudonym ? [note("This is a pseudonym. It is never joined to an author’s name.")] : []),
      ...relation(
        "Posted",
        p.findings.filter((f) => f.author === p),
      ),
      ...relation(
        "Reacted first to",
        p.findings.filter((f) => f.first === p),
      ),
    ];
  }

  if (!node) return overview();
  if (node.type === "room") return room(node);
  if (node.type === "group") return group(node);
  return node.type === "finding" ? finding(node) : person(node);
}

function when({ episode, date }: Finding): string {
  return episode ? `from ${episode}` : date;
}

function heading(kicker: string, ...title: Part[]): HTMLElement[] {
  return [element("p", { class: "kicker" }, kicker), element("h2", {}, ...title)];
}

function chip(group: Group): HTMLElement {
  return element("span", { class: `shape ${kindClass(group)}` }, group.label);
}

function meta(...parts: Part[]): HTMLElement {
  return element("span", { class: "meta" }, ...parts);
}

function note(text: string): HTMLElement {
  return element("p", { class: "key" }, text);
}

function links(...targets: [href: string | undefined, text: string][]): HTMLElement {
  return element(
    "p",
    { class: "legend" },
    ...targets.flatMap(([href, text]) => (href ? element("a", { href }, text) : [])),
  );
}
