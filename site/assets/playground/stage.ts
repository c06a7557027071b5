import { holds, recordView } from "../lib/address";
import { element, find, findAll, shapeChip } from "../lib/dom";
import { Axis, duration, percent } from "./axis";
import type { Judge, Reaction } from "./classifier";
import { Clock } from "./clock";
import { History } from "./history";
import { decodeScene, encodeScene, lastDelay, methodOf, roomOf, type Scene, withReaction } from "./scene";
import { Strip } from "./strip";
import { drawTwin } from "./twin";
import { drawVerdict } from "./verdict";

const patience = 40; // seconds that the clock runs with no reaction
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

function describe({ source }: Scene): { room: string; text: Node | string } {
  if (source === "simulated") {
    return { room: "A simulated room, where two days pass in a minute", text: "Shall we move the release to Friday?" };
  }
  if (source === "gone") {
    return { room: "A new room with no history", text: "The message in this link is no longer on the site." };
  }
  if (source === "pasted") {
    return { room: "A new room with no history", text: "Your times, judged against the default pace over 48 hours." };
  }
  return {
    room: source.roomName,
    text: source.href ? element("a", { href: source.href }, source.title) : source.title,
  };
}

/** Holds the scene and its history, and keeps the page in step with it. */
export class Stage {
  private scene: Scene = { source: "simulated", reactions: [] };
  private readonly history = new History<Scene>(find("div[data-scene=hours]"), {
    current: () => this.scene,
    restore: (scene) => this.jumpTo(scene),
    encode: encodeScene,
  });
  private hasOpened = false;
  private readonly clock = new Clock();
  private readonly nowLine = element("div", { class: "now-line" });
  private readonly strip: Strip;
  private replayTimer = 0;

  constructor(private readonly judge: Judge) {
    const change = (reactions: Reaction[]) => this.show({ ...this.scene, reactions });
    this.strip = new Strip(find("#strip"), {
      begin: () => this.remember(),
      move: (index, x) => {
        const delay = Math.round(100 * new Axis(roomOf(this.scene).window).delay(x)) / 100;
        change(this.scene.reactions.map((r, i) => (i === index ? { ...r, delay } : r)));
      },
      remove: (index) => change(this.scene.reactions.filter((_, i) => i !== index)),
    });
    find("#strip").append(this.nowLine);
    setInterval(() => this.tick(), 100);
  }

  react(emoji: string): void {
    // Only the simulated room runs in real time. Elsewhere a new person follows the last.
    const delay = this.scene.source === "simulated" ? this.now() : lastDelay(this.scene) + 1;
    this.remember();
    this.show(withReaction(this.scene, emoji, delay));
  }

  /** Replaces the scene, and sets the clock to its last reaction. */
  load(scene: Scene): void {
    this.remember();
    this.jumpTo(scene);
  }

  /** A view that holds the scene leaves its clock alone, unless nothing has happened in it yet. */
  follow(view: URLSearchParams): void {
    if (this.scene.reactions.length > 0 && holds(view, encodeScene(this.scene))) this.show(this.scene);
    else if (this.hasOpened) this.load(decodeScene(view));
    else this.jumpTo(decodeScene(view));
    this.hasOpened = true;
  }

  wait(seconds: number): void {
    this.clock.set(this.now() + seconds);
    this.tick();
  }

  /** Plays reactions in their order, with long waits shortened. */
  replay(reactions: Reaction[]): void {
    const play = (count: number) => {
      this.jumpTo({ source: "simulated", reactions: reactions.slice(0, count) });
      const gap = (reactions[count]?.delay ?? 0) - lastDelay(this.scene);
      if (count < reactions.length) this.replayTimer = setTimeout(play, Math.min(90 + 60 * gap, 700), count + 1);
    };
    this.remember();
    play(lessMotion.matches ? reactions.length : 0);
  }

  private jumpTo(scene: Scene): void {
    clearTimeout(this.replayTimer);
    this.clock.set(lastDelay(scene));
    if (scene.source !== this.scene.source) {
      find<HTMLSelectElement>("#site-message").value = typeof scene.source === "string" ? "" : scene.source.id;
    }
    this.show(scene);
  }

  private remember(): void {
    clearTimeout(this.replayTimer);
    this.history.begin();
  }

  private now(): number {
    return this.clock.read(this.scene.reactions.length === 0 ? patience : undefined);
  }

  private tick(): void {
    const [now, window, live] = [this.now(), roomOf(this.scene).window, this.scene.source === "simulated"];
    this.nowLine.hidden = !live || now > window || lessMotion.matches;
    this.nowLine.style.left = percent(new Axis(window).x(now));
    find<HTMLButtonElement>("#wait").disabled = !live || now > window;
    let text = `Posted ${duration(Math.floor(now))} ago.`;
    if (!live) text = "A click adds a person just after the last. Reset returns to the simulated room.";
    else if (now > window)
      text = "The minute is over. Later reactions are counted, but never shaped. Reset to post again.";
    else if (now === patience) text += " The clock waits here for a first reaction. Reset to post again.";
    if (find("#clock").textContent !== text) find("#clock").textContent = text;
  }

  private show(scene: Scene): void {
    const room = roomOf(scene);
    const axis = new Axis(room.window);
    const verdicts = this.judge(room, scene.reactions, axis.probes);
    const method = methodOf(scene);
    const leading = verdicts[method];
    this.scene = scene;

    const { room: roomName, text } = describe(scene);
    find("#room-name").textContent = roomName;
    find("#message-text").replaceChildren(text);
    for (const button of findAll(".reaction-bar [data-emoji]")) {
      find("span", button).textContent =
        `${scene.reactions.filter((r) => r.emoji === button.dataset.emoji).length || ""}`;
    }
    this.history.note();
    // Only the paced method knows the room's usual pace, which the strip always shows.
    this.strip.draw(axis, scene.reactions, leading, verdicts.paced.expected);
    drawVerdict(find("#paced > div"), axis, verdicts.paced);
    drawVerdict(find("#classic > div"), axis, verdicts.classic);
    const card = find(`#${method}`);
    if (card.previousElementSibling) card.parentElement?.prepend(card);
    drawTwin(find("#twin"), this.judge, room, axis, verdicts, method);
    find("#glance").replaceChildren(
      shapeChip(leading.shape),
      method === "paced" ? "" : ` by this site’s method, ${method}.`,
    );
    find("#announcement").textContent = `${leading.shape}. ${leading.explanation}`;
    recordView(encodeScene(scene));
    this.tick();
  }
}
