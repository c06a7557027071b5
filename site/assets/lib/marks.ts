// Which findings this reader has marked handled. A mark holds only while the finding looks as it did.

// Sites can share a host, so the key names this one's folder.
const prefix = `reactions:handled:${location.pathname.replace(/[^/]*$/, "")}:`;

// Where storage is refused, marks last until the page is closed.
const fallback = new Map<string, string | null>();
const followers: (() => void)[] = [];

export type Finding = readonly [id: string, fingerprint: string];

export function isHandled([id, fingerprint]: Finding): boolean {
  try {
    return (fallback.has(id) ? fallback.get(id) : localStorage.getItem(prefix + id)) === fingerprint;
  } catch {
    return false;
  }
}

function announce(): void {
  for (const refresh of followers) refresh();
}

export function toggleHandled(finding: Finding): void {
  const [id, fingerprint] = finding;
  const mark = isHandled(finding) ? null : fingerprint;
  try {
    if (mark === null) localStorage.removeItem(prefix + id);
    else localStorage.setItem(prefix + id, mark);
  } catch {
    fallback.set(id, mark);
  }
  announce();
}

/** Calls refresh whenever a mark may have changed: on this page, in another tab, or while the page was left. */
export function followMarks(refresh: () => void): void {
  followers.push(refresh);
}

/** Makes a button mark a finding, and then call after. */
export function bindHandle(button: HTMLElement, finding: Finding, after?: () => void): void {
  // The next item's button takes this one's place, and would get the rest of a double click or a held key.
  button.addEventListener("click", (event) => {
    if (event.detail > 1) return;
    toggleHandled(finding);
    after?.();
  });
  button.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
}

export function drawHandle(button: HTMLElement, handled: boolean): void {
  button.ariaPressed = String(handled);
  button.textContent = handled ? "Handled" : "Mark handled";
}

addEventListener("pageshow", (event) => event.persisted && announce());
addEventListener("storage", (event) => (event.key === null || event.key.startsWith(prefix)) && announce());
