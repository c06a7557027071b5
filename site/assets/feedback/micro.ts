// A muted 👍 / 👎 / Skip, after every few findings that were read.

import { element, findAll } from "../lib/dom";
import { acknowledge, ask, button, closer, isAsking } from "./dock";
import { FINDING } from "./finding";
import type { Reader, Variant } from "./reader";

/** A finding is read once it has stayed in view this long. Only one is at a time, however many are in view. */
const READING = 3000;

function isInView(finding: HTMLElement): boolean {
  const { top, bottom, height } = finding.getBoundingClientRect();
  const visible = Math.min(bottom, innerHeight) - Math.max(top, 0);
  return !document.hidden && height > 0 && visible >= 0.6 * Math.min(height, innerHeight);
}

const nameOf = ({ dataset }: HTMLElement) => `${dataset.kind}/${dataset.finding}`;

export function enableMicroPrompt(reader: Reader, variant: Variant): void {
  let before = new Set(findAll(FINDING).filter(isInView));
  let scrolledAt = 0;
  let due = false;
  document.addEventListener("scroll", () => (scrolledAt = Date.now()), { capture: true, passive: true });

  // A reader who has moved on is asked after the next finding instead.
  const offerAfterPause = (finding: HTMLElement) => {
    setTimeout(() => {
      if (Date.now() - scrolledAt >= variant.delay && isInView(finding) && !isAsking()) {
        due = false;
        show(reader, variant, finding);
      }
      setTimeout(look, READING);
    }, variant.delay);
  };
  const look = () => {
    const inView = findAll(FINDING).filter(isInView);
    const { read } = reader.memory.visit;
    const unread = inView.filter((finding) => before.has(finding) && !read.includes(nameOf(finding)));
    const finding = unread.find((candidate) => candidate.matches(":hover, :focus-within")) ?? unread[0];
    before = new Set(inView);
    if (finding && !isAsking()) {
      due ||= (read.length + 1) % (variant.every ?? 1) === 0;
      reader.remember(({ visit }) => visit.read.push(nameOf(finding)));
      if (due) return offerAfterPause(finding);
    }
    setTimeout(look, READING);
  };
  setTimeout(look, READING);
}

function show(reader: Reader, variant: Variant, finding: HTMLElement): void {
  const answer = (step: string) => () => {
    close();
    acknowledge(reader.send(variant, step, { finding }));
  };
  const line = element("p", { class: "feedback-micro" }, variant.prompt ?? "");
  line.append(button("Yes", answer("+1"), "👍"), button("No", answer("-1"), "👎"));
  ask(line, () => {
    close();
    reader.send(variant, "skipped", { finding });
  });
  finding.classList.add("feedback-subject");
  const close = closer(line, variant.stay, () => finding.classList.remove("feedback-subject"));
  reader.send(variant, "shown", { finding });
}
