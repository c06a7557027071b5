import { find } from "./dom";

const day = 86400;

function age(seconds: number): string {
  if (seconds < 2 * day) return `${Math.floor(seconds / 3600)} h`;
  if (seconds < 730 * day) return `${Math.floor(seconds / day)} days`;
  return `${Math.floor(seconds / (365.25 * day))} years`;
}

/** Shows the banner once the data is old by the reader's clock. */
export function warnIfStale(): void {
  const banner = document.querySelector<HTMLElement>("[data-fetched]");
  if (!banner) return;
  const seconds = (Date.now() - Date.parse(banner.dataset.fetched ?? "")) / 1000;
  find("[data-age]", banner).textContent = age(seconds);
  banner.hidden = !(seconds > Number(banner.dataset.staleAfter));
}
