import { holds, recordView } from "../../lib/address";
import { element, find, findAll } from "../../lib/dom";
import type { JudgeLife, Life, Person } from "../classifier";
import { History } from "../history";
import { nameDay } from "./calendar";
import { daysOf, decodeScene, encodeScene, maxPeople, rulesOf, type Scene, threadOf } from "./scene";
import { Timeline } from "./timeline";
import { enableToday } from "./today";

const evenProbes = 40;

/** The days on which to ask for the momentum. With few people there is time to catch each one's jump. */
function probesFor({ people, today }: Scene): number[] {
  const even = Array.from({ length: evenProbes + 1 }, (_, i) => (today * i) / evenProbes);
  const jumps = people.length <= evenProbes ? people.flatMap(({ day }) => [Math.max(day - 0.01, 0), day]) : [];
  return [...new Set([...even, ...jumps])].filter((day) => day <= today).sort((a, b) => a - b);
}

function describe(scene: Scene): { room: string; title: Node | string; note: string } {
  const thread = threadOf(scene);
  if (!thread) {
    const isGone = scene.source === "gone";
    const title = isGone ? "The thread in this link is no longer on the site." : "Please add a dark theme";
    return { room: "A simulated thread, over two years", title, note: "" };
  }
  const joined = `It is judged alone, without the votes that it took from duplicates (${thread.joined}).`;
  return {
    room: thread.roomName,
    title: element("a", { href: thread.href }, thread.title),
    note: `Its times are rounded to whole days. ${thread.joined ? joined : ""}`,
  };
}

function drawReadings({ readings, surges, stance }: Life): void {
  const found = { momentum: true, surge: surges.length > 0, stance: stance !== "" };
  for (const name of ["momentum", "surge", "stance"] as const) {
    const { result, reason, rule } = readings[name];
    const card = find(`#${name}`);
    card.classList.toggle("found-here", found[name]);
    find(".verdict .shape", card).textContent = result;
    find(".reason", card).textContent = reason;
    find(".meta", card).textContent = rule;
  }
  find("#years-glance").textContent =
    `Momentum ${readings.momentum.result} · ${readings.surge.result} · ${readings.stance.result}`;
}

/** Holds the second scene and its history, and keeps the page in step with it. */
export class YearsStage {
  private scene = decodeScene(new URLSearchParams());
  private readonly history = new History<Scene>(find("div[data-scene=years]"), {
    current: () => this.scene,
    restore: (scene) => this.show(scene),
    encode: encodeScene,
  });
  private hasOpened = false;
  private readonly timeline: Timeline;
  private act = "+1";

  constructor(private readonly judge: JudgeLife) {
    const change = (people: Person[]) => this.show({ ...this.scene, people });
    const editor = {
      begin: () => this.history.begin(),
      move: (index: number, x: number) =>
        change(this.scene.people.map((person, i) => (i === index ? { ...person, day: this.dayAt(x) } : person))),
      remove: (index: number) => change(this.scene.people.filter((_, i) => i !== index)),
    };
    this.timeline = new Timeline(find("#timeline"), editor, (x) => this.add(this.act, this.dayAt(x)));
    enableToday(editor.begin, (today) => this.show({ ...this.scene, today }));
  }

  add(act: string, day = this.scene.today): void {
    this.act = act;
    if (this.scene.people.length < maxPeople)
      this.load({ ...this.scene, people: [...this.scene.people, { day, act }] });
  }

  load(scene: Scene): void {
    this.history.begin();
    this.show(scene);
  }

  follow(view: URLSearchParams): void {
    if (this.hasOpened) this.history.begin();
    this.hasOpened = true;
    this.show(holds(view, encodeScene(this.scene)) ? this.scene : decodeScene(view));
  }

  private dayAt(x: number): number {
    return Math.round(Math.min(Math.max(x, 0), 1) * daysOf(this.scene));
  }

  private show(scene: Scene): void {
    const probes = probesFor(scene);
    const life = this.judge(rulesOf(scene), scene.people, scene.today, probes);
    if (scene.source !== this.scene.source) find<HTMLSelectElement>("#site-thread").value = threadOf(scene)?.id ?? "";
    this.scene = scene;

    const { room, title, note } = describe(scene);
    find("#years-room").textContent = room;
    find("#years-title").replaceChildren(title);
    find("#years-note").textContent = note;
    for (const button of findAll("[data-act]")) {
      const count = scene.people.filter(({ act, day }) => act === button.dataset.act && day <= scene.today).length;
      find(".tally", button).textContent = count ? String(count) : "";
    }
    const slider = find<HTMLInputElement>("#today");
    slider.max = String(daysOf(scene));
    slider.valueAsNumber = scene.today;
    slider.ariaValueText = nameDay(scene, scene.today);
    find("#today-name").textContent = slider.ariaValueText;
    this.history.note();
    this.timeline.draw(scene, life, probes);
    drawReadings(life);
    recordView(encodeScene(scene));
  }
}
