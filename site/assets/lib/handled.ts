import { find, findAll } from "./dom";

// Sites can share a host, so the key names this one's folder.
const prefix = `reactions:handled:${location.pathname.replace(/[^/]*$/, "")}:`;

// Where storage is refused, marks last until the page is closed.
const fallback = new Map<string, string | null>();

function stored(id: string): string | null {
  try {
    return fallback.has(id) ? (fallback.get(id) ?? null) : localStorage.getItem(prefix + id);
  } catch {
    return null;
  }
}

function store(id: string, fingerprint: string | null): void {
  try {
    if (fingerprint === null) localStorage.removeItem(prefix + id);
    else localStorage.setItem(prefix + id, fingerprint);
  } catch {
    fallback.set(id, fingerprint);
  }
}

/** An item is handled only while it looks as it did when it was marked. */
function isHandled(item: HTMLElement): boolean {
  return stored(item.dataset.item ?? "") === item.dataset.fingerprint;
}

function enhance(group: HTMLElement): void {
  const items = findAll("[data-item]", group);
  const toggle = find("[data-show-handled]", group);
  let showHandled = false;

  function refresh(): void {
    let room = Number(group.dataset.visible);
    for (const item of items) {
      const handled = isHandled(item);
      item.hidden = handled ? !showHandled : room-- <= 0;
      item.classList.toggle("handled", handled);
      const button = find("[data-handle]", item);
      button.setAttribute("aria-pressed", String(handled));
      button.textContent = handled ? "Handled" : "Mark handled";
    }
    const count = items.filter(isHandled).length;
    toggle.hidden = count === 0;
    toggle.textContent = `${showHandled ? "Hide" : "Show"} ${count} handled`;
  }

  for (const item of items) {
    find("[data-handle]", item).addEventListener("click", () => {
      store(item.dataset.item ?? "", isHandled(item) ? null : (item.dataset.fingerprint ?? ""));
      refresh();
      if (item.hidden) toggle.focus({ preventScroll: true });
    });
  }
  toggle.addEventListener("click", () => {
    showHandled = !showHandled;
    refresh();
  });
  refresh();
}

export function enableHandling(): void {
  findAll("[data-visible]").forEach(enhance);
}
