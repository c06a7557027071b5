// State lives after the "#", which works from file:// and never reaches the host.

export function readAddress(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1) || location.search);
}

/** The skip link changes the address too, and must not clear the state. */
export function onAddressChange(follow: () => void): void {
  addEventListener("hashchange", () => location.hash !== "#main" && follow());
}

export function writeAddress(state: URLSearchParams): void {
  const address = new URL(location.href);
  address.search = "";
  address.hash = state.toString();
  try {
    history.replaceState(null, "", address);
  } catch {
    // Browsers refuse after many changes in a row; the next one catches up.
  }
}
