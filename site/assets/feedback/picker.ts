// Four choices that a long press on a finding opens, or Alt+R. They show no count.

import { element, find, findAll } from "../lib/dom";
import { acknowledge, button, closer, isShortcut, remark } from "./dock";
import { SUBJECT } from "./finding";
import type { Reader, Variant } from "./reader";

const CHOICES = [
  ["ocean", "🌊", "changed my mind"],
  ["yellow_heart", "💛", "useful"],
  ["eye", "👁️", "spot on"],
  ["no_mouth", "😶", "missed"],
] as const;

/** A press that moves this many pixels is a scroll or a selection. */
const SLOP = 6;
const MARGIN = 8;
const HINT = "To say how a finding landed, press and hold it, or use Alt+R.";
const HINT_STAY = 8000;

const isSelecting = () => getSelection()?.isCollapsed === false;

let closeOpenPicker = () => {};

export function enablePicker(reader: Reader, variant: Variant): void {
  if (!document.querySelector(SUBJECT)) return;
  document.body.classList.add("has-picker");
  find("[data-feedback]").after(element("span", { class: "unseen" }, ` ${HINT}`));
  if (!reader.memory.visit.offeredPicker) {
    reader.remember(({ visit }) => {
      visit.offeredPicker = true;
    });
    reader.send(variant, "shown");
  }
  if (variant.hint && !reader.memory.hinted && !document.hidden) {
    remark(HINT, HINT_STAY);
    reader.remember((memory) => {
      memory.hinted = true;
    });
  }
  onLongPress(variant.delay, (finding, x, y) => open(reader, variant, finding, x, y));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") closeOpenPicker();
    const finding = isShortcut(event, "KeyR") && findingAtFocus();
    if (!finding) return;
    event.preventDefault();
    if (event.repeat) return;
    const { left, top } = finding.getBoundingClientRect();
    find("button", open(reader, variant, finding, left, top)).focus({ preventScroll: true });
  });
  document.addEventListener("selectionchange", () => isSelecting() && closeOpenPicker());
}

/** Not every finding holds something that takes the focus, so the first one in view will do. */
function findingAtFocus(): HTMLElement | undefined {
  const inView = (finding: HTMLElement) => {
    const { top, height } = finding.getBoundingClientRect();
    return height > 0 && top >= 0 && top < innerHeight;
  };
  return document.activeElement?.closest<HTMLElement>(SUBJECT) ?? findAll(SUBJECT).find(inView);
}

function onLongPress(hold: number, act: (finding: HTMLElement, x: number, y: number) => void): void {
  let timer = 0;
  let start = { x: 0, y: 0 };
  /** A summary that is one big link, under a press that is ours and not the link's. */
  let link: { element: HTMLElement; isTouched: boolean; wasHeld: boolean } | undefined;
  const cancel = () => clearTimeout(timer);
  document.addEventListener("pointerdown", (event) => {
    cancel();
    link = undefined;
    if (!(event.target instanceof Element) || event.target.closest(".feedback-picker")) return;
    closeOpenPicker();
    const finding = event.target.closest<HTMLElement>(SUBJECT);
    // A link or a control within a finding has its own use for a press.
    const control = event.target.closest("a, button, input, select, textarea, label, summary");
    if (!finding || (control && control !== finding) || !event.isPrimary || event.button !== 0) return;
    if (control) link = { element: finding, isTouched: event.pointerType !== "mouse", wasHeld: false };
    start = { x: event.clientX, y: event.clientY };
    timer = setTimeout(() => {
      if (isSelecting()) return;
      if (link) link.wasHeld = true;
      act(finding, start.x, start.y);
    }, hold);
  });
  // Letting go would follow the link, and a phone would answer the hold with its own menu.
  document.addEventListener("click", (event) => {
    if (link?.wasHeld && event.detail > 0 && link.element.contains(event.target as Node)) event.preventDefault();
  });
  for (const type of ["contextmenu", "dragstart"]) {
    document.addEventListener(type, (event) => (link?.isTouched || link?.wasHeld) && event.preventDefault());
  }
  document.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (Math.hypot(clientX - start.x, clientY - start.y) > SLOP) cancel();
  });
  for (const type of ["pointerup", "pointercancel", "scroll", "wheel"]) {
    document.addEventListener(type, cancel, { capture: true, passive: true });
  }
}

function open(reader: Reader, variant: Variant, finding: HTMLElement, x: number, y: number): HTMLElement {
  closeOpenPicker();
  const picker = element("div", { class: "feedback-picker", role: "dialog", "aria-label": "How did this land?" });
  const buttons = CHOICES.map(([step, glyph, label]) => {
    const choose = () => {
      closeOpenPicker();
      acknowledge(reader.send(variant, step, { finding }));
    };
    return button(label, choose, element("span", {}, glyph), label);
  });
  picker.append(...buttons);
  picker.addEventListener("keydown", (event) => {
    const step = { ArrowRight: 1, ArrowLeft: -1, Tab: event.shiftKey ? -1 : 1 }[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    buttons.at((buttons.indexOf(event.target as HTMLButtonElement) + step) % buttons.length)?.focus();
  });
  document.body.append(picker);
  place(picker, x, y);
  finding.classList.add("feedback-subject");
  const close = closer(picker, variant.stay, () => finding.classList.remove("feedback-subject"));
  closeOpenPicker = () => picker.isConnected && close();
  reader.send(variant, "opened");
  return picker;
}

/** Puts the picker clear of the finger, so that letting go chooses nothing. */
function place(picker: HTMLElement, x: number, y: number): void {
  const { width, height } = picker.getBoundingClientRect();
  const left = Math.max(MARGIN, Math.min(x - width / 2, document.documentElement.clientWidth - width - MARGIN));
  const above = y - height - 3 * MARGIN;
  picker.style.left = `${left + scrollX}px`;
  picker.style.top = `${(above >= MARGIN ? above : Math.max(y, 0) + 3 * MARGIN) + scrollY}px`;
}
