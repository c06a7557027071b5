// The line at the foot of the window, which holds a question, a remark or both. It never takes the focus.

import { element } from "../lib/dom";

const REMARK_STAY = 2500;
const PRESSES = ["pointerdown", "pointerup", "pointercancel"] as const;

const dock = element("aside", { class: "feedback-dock", "aria-label": "Reader feedback", "aria-live": "polite" });

let isPressed = false;
let closeRemark = () => {};

/** Reports whether the keys are Alt and a letter, outside a field where they may type a character. */
export function isShortcut(event: KeyboardEvent, code: string): boolean {
  const typing = event.target instanceof Element && event.target.matches("input, textarea");
  return event.code === code && event.altKey && !event.ctrlKey && !event.metaKey && !typing;
}

export function enableDock(): void {
  document.body.append(dock);
  for (const type of PRESSES) addEventListener(type, ({ buttons }) => (isPressed = buttons === 1), { capture: true });
  document.addEventListener("keydown", (event) => {
    const first = dock.querySelector<HTMLElement>("input, button");
    if (first && isShortcut(event, "KeyQ")) {
      event.preventDefault();
      first.focus();
    }
  });
}

export function button(label: string, act: () => void, ...content: (Node | string)[]): HTMLButtonElement {
  const node = element("button", { type: "button", "aria-label": label }, ...content);
  node.addEventListener("click", act);
  return node;
}

/**
 * Returns what closes a panel, and gives the focus back. With a stay, it also closes once unused for that long.
 * That time does not run during a press, whose hand may be on its way to the panel.
 */
export function closer(panel: HTMLElement, stay?: number, closed?: () => void): () => void {
  let timer = 0;
  let cameFrom: EventTarget | null = null;
  const listening = new AbortController();
  const close = () => {
    clearTimeout(timer);
    listening.abort();
    if (panel.contains(document.activeElement) && cameFrom instanceof HTMLElement) {
      cameFrom.focus({ preventScroll: true });
    }
    panel.remove();
    closed?.();
  };
  const wait = () => {
    clearTimeout(timer);
    if (stay && panel.isConnected && !isPressed) timer = setTimeout(close, stay);
  };
  panel.addEventListener("focusin", ({ relatedTarget }) => {
    if (!(relatedTarget instanceof Node && panel.contains(relatedTarget))) cameFrom = relatedTarget;
  });
  for (const type of ["pointermove", "focusin", "keydown"]) panel.addEventListener(type, wait);
  for (const type of PRESSES) document.addEventListener(type, wait, { signal: listening.signal });
  wait();
  return close;
}

export function isAsking(): boolean {
  return dock.querySelector("button") !== null;
}

/** Shows a question, which Skip and Escape dismiss. */
export function ask(line: HTMLElement, skip: () => void): void {
  dock.querySelector(":scope > :not(.feedback-remark)")?.remove();
  line.append(button("Skip", skip, "Skip"), element("kbd", { title: "Alt+Q moves here" }, "Alt+Q"));
  line.addEventListener("keydown", (event) => event.key === "Escape" && skip());
  dock.append(line);
}

/** Says something briefly. It goes above an open question, which keeps its place and what was typed in it. */
export function remark(text: string, stay = REMARK_STAY): void {
  closeRemark();
  const line = element("p", { class: "feedback-remark" }, text);
  dock.prepend(line);
  closeRemark = closer(line, stay);
}

/** Thanks the reader only for what was stored. */
export async function acknowledge(sending: Promise<boolean>): Promise<void> {
  remark((await sending) ? "Thank you." : "That could not be sent.");
}
