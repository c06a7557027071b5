// The view: whatever a reader has chosen on a page. It lives after the "#" as name=value pairs, which works
// from file:// and never reaches the host. A fragment with no "=" is a place on the page, and leaves the view alone.

const retryMilliseconds = 500;

const followers: ((view: URLSearchParams) => void)[] = [];
let current = viewInAddress() ?? new URLSearchParams(location.search);
let lastRun: string | undefined;
let retry = 0;

/** A fragment with no "=" is a place on the page, and no view. */
function viewInAddress(): URLSearchParams | undefined {
  const fragment = location.hash.slice(1);
  return fragment.includes("=") ? new URLSearchParams(fragment) : undefined;
}

function write(step: "pushState" | "replaceState"): void {
  const address = new URL(location.href);
  address.search = "";
  address.hash = current.toString();
  clearTimeout(retry);
  try {
    history[step]({ seen: true }, "", address);
    if (location.href === address.href) return;
  } catch {
    // After many changes in a row some browsers throw, and others do nothing.
  }
  retry = setTimeout(write, retryMilliseconds, step);
}

/** Reports whether a view has the values, where "" stands for none. */
export function holds(view: URLSearchParams, values: Record<string, string>): boolean {
  return Object.entries(values).every(([name, value]) => view.getAll(name).join(" or ") === value);
}

/** Reports whether the values changed the view. */
function merge(values: Record<string, string>): boolean {
  if (holds(current, values)) return false;
  for (const [name, value] of Object.entries(values)) {
    if (value) current.set(name, value);
    else current.delete(name);
  }
  return true;
}

function announce(): void {
  for (const show of followers) show(new URLSearchParams(current));
}

/** Calls show now, and again whenever changeView, Back, Forward or a link changes the view. */
export function followView(show: (view: URLSearchParams) => void): void {
  followers.push(show);
  show(new URLSearchParams(current));
}

/**
 * Sets some of the view's values, where "" removes one, as a step that Back undoes.
 * Changes in a row that name the same run, such as the letters of a word, make one step.
 */
export function changeView(values: Record<string, string>, run?: string): void {
  if (!merge(values)) return;
  write(run !== undefined && run === lastRun ? "replaceState" : "pushState");
  lastRun = run;
  announce();
}

/** Records values that the page already shows. It makes no step, and calls no follower. */
export function recordView(values: Record<string, string>): void {
  if (merge(values)) write("replaceState");
}

// Marks the entry, to tell a return to it from a new link within the page.
history.replaceState({ seen: true }, "");

addEventListener("popstate", (event) => {
  const named = viewInAddress();
  clearTimeout(retry);
  lastRun = undefined;
  if (!event.state) history.replaceState({ seen: true }, "");
  if (!named && !event.state && location.hash) {
    // The browser must first go to the place, which it finds by the address.
    if (current.toString()) retry = setTimeout(write, 0, "replaceState");
    return;
  }
  const next = named ?? new URLSearchParams(location.search);
  if (next.toString() === current.toString()) return;
  current = next;
  announce();
});
