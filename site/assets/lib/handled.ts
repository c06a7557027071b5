import { element, findAll } from "./dom";
import { bindHandle, drawHandle, type Finding, followMarks, isHandled } from "./marks";

const findingOf = ({ dataset }: HTMLElement): Finding => [
  dataset.finding ?? dataset.follows ?? "",
  dataset.fingerprint ?? "",
];
const handleOf = (item: HTMLElement) => item.querySelector<HTMLElement>("[data-handle]");

/**
 * A list shows its first data-shown items that are not handled, so that marking one brings up the next.
 * One with data-keep shows its handled items too.
 */
function enhance(list: HTMLElement): void {
  const items = findAll("[data-fingerprint]", list);
  const otherwise = list.querySelector<HTMLElement>("[data-otherwise]");
  const toggle = element("button", { type: "button", class: "quiet meta", "data-show-handled": "" });
  let showHandled = "keep" in list.dataset;
  if (!showHandled && items.some(handleOf)) list.after(toggle);

  function refresh(): void {
    let places = Number(list.dataset.shown ?? items.length);
    let count = 0;
    for (const item of items) {
      const handled = isHandled(findingOf(item));
      const button = handleOf(item);
      count += Number(handled);
      item.hidden = handled ? !showHandled : places-- <= 0;
      item.classList.toggle("handled", handled);
      if (button) drawHandle(button, handled);
    }
    if (otherwise) otherwise.hidden = count < items.length;
    toggle.hidden = count === 0;
    toggle.textContent = `${showHandled ? "Hide" : "Show"} ${count} handled`;
  }

  function moveFocusFrom(item: HTMLElement, index: number): void {
    if (!item.hidden) return;
    const neighbour = [...items.slice(index), ...items.slice(0, index).reverse()].find((other) => !other.hidden);
    ((neighbour && handleOf(neighbour)) ?? toggle).focus({ preventScroll: true });
  }

  items.forEach((item, index) => {
    const button = handleOf(item);
    if (button) bindHandle(button, findingOf(item), () => moveFocusFrom(item, index));
  });
  toggle.addEventListener("click", () => {
    showHandled = !showHandled;
    refresh();
  });
  followMarks(refresh);
  refresh();
}

export function enableHandling(): void {
  findAll("[data-list]").forEach(enhance);
}
