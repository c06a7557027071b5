// The graph as linked objects, made from what render/graph.go writes.

import { searchFor } from "../lib/search";

export interface Data {
  rooms: (Pick<Room, "id" | "name" | "href"> & { groups: (GroupFacts & { findings: FindingData[] })[] })[];
  people: { name: string; pseudonym?: boolean }[];
}

interface GroupFacts {
  kind: string;
  label: string;
  about: string;
  family: "shape" | "ask" | "finding";
  /** How many the room has, of which the page may hold fewer. */
  total: number;
}

interface FindingFacts {
  message: string;
  number?: string;
  title: string;
  date: string;
  /** When this occurrence began, if the message can have several of its kind. */
  episode?: string;
  explanation: string;
  marks?: string[];
  href?: string;
  url?: string;
}

type FindingData = FindingFacts & { author?: number; first?: number };

export interface Point {
  x: number;
  y: number;
}

export interface Room extends Point {
  type: "room";
  id: string;
  name: string;
  href: string;
  groups: Group[];
}

export interface Group extends GroupFacts, Point {
  type: "group";
  room: Room;
  findings: Finding[];
  radius: number;
  /** The distance between neighbouring findings. */
  spacing: number;
}

export interface Finding extends FindingFacts, Point {
  type: "finding";
  group: Group;
  author: Person | undefined;
  first: Person | undefined;
  /** Every finding on its message, itself included. */
  siblings: Finding[];
  /** What search looks in. */
  words: string;
}

export interface Person extends Point {
  type: "person";
  name: string;
  pseudonym: boolean;
  findings: Finding[];
}

export type GraphNode = Room | Group | Finding | Person;

export interface Graph {
  rooms: Room[];
  /** In the order of the page's list. */
  findings: Finding[];
  people: Person[];
}

/** What the filters leave. Search dims the rest of the picture, and the others remove it. */
export interface View {
  rooms: Room[];
  groups: Set<Group>;
  query: string;
  matches: Set<Finding>;
  people: Person[];
}

export function readGraph(data: Data): Graph {
  const origin = { x: 0, y: 0 };
  const people = data.people.map(
    ({ name, pseudonym = false }): Person => ({ type: "person", name, pseudonym, findings: [], ...origin }),
  );
  const onMessage = new Map<string, Finding[]>();

  function readFinding(facts: FindingData, group: Group): Finding {
    const [author, first] = [people[facts.author ?? -1], people[facts.first ?? -1]];
    const siblings = onMessage.get(facts.message) ?? [];
    const title = [facts.number, facts.title].join(" ").trim();
    const names = [author, first].map((person) => (person?.pseudonym ? "" : person?.name));
    const words = [title, group.label, group.room.name, ...names].join(" ").toLowerCase();
    const finding: Finding = { ...facts, type: "finding", title, group, author, first, siblings, words, ...origin };
    siblings.push(finding);
    onMessage.set(facts.message, siblings);
    for (const person of new Set([author, first])) person?.findings.push(finding);
    return finding;
  }

  const rooms = data.rooms.map((roomData) => {
    const room: Room = { ...roomData, type: "room", groups: [], ...origin };
    for (const facts of roomData.groups) {
      const group: Group = { ...facts, type: "group", room, findings: [], radius: 0, spacing: 0, ...origin };
      group.findings = facts.findings.map((finding) => readFinding(finding, group));
      room.groups.push(group);
    }
    return room;
  });
  return { rooms, people, findings: rooms.flatMap((room) => room.groups.flatMap((group) => group.findings)) };
}

export function filterGraph(graph: Graph, filters: URLSearchParams): View {
  const query = filters.get("q") ?? "";
  const roomID = filters.get("room");
  const hiddenKinds = filters.get("hide")?.split(",") ?? [];
  const hasTerms = searchFor(query);
  // A number alone means a thread, and never the number in a pseudonym.
  const isNamed = (person: Person | undefined) =>
    person !== undefined && (!person.pseudonym || /\p{L}/u.test(query)) && hasTerms(person.name.toLowerCase());
  const isFound = ({ words, author, first }: Finding) => hasTerms(words) || isNamed(author) || isNamed(first);
  const rooms = graph.rooms.filter((room) => !roomID || room.id === roomID);
  const groups = new Set(rooms.flatMap((room) => room.groups).filter((group) => !hiddenKinds.includes(group.kind)));
  const matches = new Set(graph.findings.filter((finding) => groups.has(finding.group) && isFound(finding)));
  const people = graph.people
    .filter((person) => isNamed(person) && person.findings.some((f) => matches.has(f)))
    .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  return { rooms, groups, query: query.trim(), matches, people };
}

/** Names a node in the address. */
export function nodeKey(node: GraphNode): string {
  if (node.type === "room") return `room ${node.id}`;
  if (node.type === "group") return `${node.kind} ${node.room.id}`;
  if (node.type === "finding") return [node.group.kind, node.message, node.episode ?? ""].join(" ").trim();
  return `${node.pseudonym ? "pseudonym" : "person"} ${node.name}`;
}

export function findNode({ rooms, groups }: View, people: Person[], key: string | null): GraphNode | undefined {
  const findings = [...groups].flatMap((group) => group.findings);
  const named = [...rooms, ...groups, ...findings, ...people].find((node) => nodeKey(node) === key);
  // A link may name the message without one of its episodes.
  return named ?? findings.find((finding) => `${finding.group.kind} ${finding.message}` === key);
}

export function kindClass(group: Group): string {
  return `${group.kind} is-${group.family}`;
}

export function tally({ findings, total }: Group): string {
  const held = findings.length.toLocaleString("en");
  return findings.length < total ? `${held} of ${total.toLocaleString("en")}` : held;
}
